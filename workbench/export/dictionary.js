
const [search, everywhere, found] = ["search", "everywhere", "found"].map(
  (id) => document.getElementById(id));
const fold = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "")
  .replace(/[‘’]/g, "'").replace(/ß/g, "ss").replace(/ς/g, "σ").replace(/\s+/g, " ");
const letters = [...document.querySelectorAll("section")].map((section) => ({
  section,
  entries: [...section.querySelectorAll("article")].map(
    (article) => ({ article, words: "|" + fold(article.dataset.words) })),
}));

function matches(entry, query) {
  if (entry.words.includes("|" + query) || entry.words.includes(" " + query)) return true;
  return everywhere.checked && (entry.text ??= fold(entry.article.textContent)).includes(query);
}

function filter() {
  const query = fold(search.value).trim();
  let total = 0;
  for (const { section, entries } of letters) {
    const hits = entries.map((entry) => matches(entry, query));
    section.hidden = !hits.includes(true);
    if (section.hidden) continue;
    entries.forEach(({ article }, place) => {
      if (article.hidden === hits[place]) article.hidden = !hits[place];
      total += hits[place];
    });
  }
  found.value = query ? `${total.toLocaleString("en")} found` : "";
}

search.form.addEventListener("input", () => { filter(); scrollTo(0, 0); });
search.form.addEventListener("submit", (event) => event.preventDefault());
// A link may lead to an entry that the search is hiding.
addEventListener("click", (event) => {
  if (event.target.closest("a") && search.value) { search.value = ""; filter(); }
});
filter();
