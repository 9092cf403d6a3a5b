import io
import zipfile

from leafgui.storage import zips


def test_a_zip_is_not_left_open_since_windows_could_not_delete_it(tmp_path, monkeypatch):
    path = tmp_path / "leaves.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.jpg", b"a")
        archive.writestr("b.jpg", b"b")
    files, plain_open = [], io.open

    def watched_open(*arguments, **options):
        files.append(plain_open(*arguments, **options))
        return files[-1]

    monkeypatch.setattr(io, "open", watched_open)
    assert [zips.read_member(path, name) for name in zips.list_members(path)] == [b"a", b"b"]
    assert files
    assert all(file.closed for file in files)
