def test_a_leaf_gets_its_terms(leafgui, oak, tmp_path):
    good, bad = leafgui("annotate", oak, tmp_path / "gone.png", "--json", status=1).records
    (region,) = good["regions"]
    words = [keyword["word"] for keyword in region["keywords"]]
    assert words[0] == "leaf"
    assert {"pinnately lobed", "simple"} <= set(words)
    assert words[1:] == leafgui("identify", oak, "--json").records[0]["leaves"][0]["terms"]
    assert "no such file" in bad["error"]


def test_a_leaf_is_no_eth_80_object(leafgui, data):
    leaf = min((data / "porto").glob("*/*"))
    cup = min((data / "eth80" / "cup").iterdir())
    pages = leafgui("annotate", leaf, cup, "--vocabulary", "ETH-80", "--json").records
    assert [[k["word"] for k in page["regions"][0]["keywords"]] for page in pages] == [[], ["cup"]]
