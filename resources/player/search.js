
// Finding a species by what people call it. Its words come from leafgui/storage/species/search.py.

const FILLERS = ["tree", "trees", "family", "x"];

function wordsOf(text) {
  const plain = text.replace(/['`\u00b4\u02bc\u2018\u2019]/g, "").normalize("NFKD").toLowerCase();
  return plain.replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) || [];
}

function singular(word) {
  return word.replace(/(\w{3})ies$/, "$1y").replace(/([sxo]|[cs]h)es$|(\w{3})s$/, "$1$2");
}

function fitsSearch(species, search) {
  const words = wordsOf(search);
  const telling = words.filter((word) => !FILLERS.includes(word));
  const fits = (word) => species.words.some((known) => known.includes(word));
  return (telling.length ? telling : words).every((word) => fits(word) || fits(singular(word)));
}
