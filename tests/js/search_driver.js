// Reads {site, queries} from stdin, and writes the ranked sections' URLs for each query.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { runInThisContext } from "node:vm";
import { rankSections } from "../../src/book_extension/web/search_ranking.js";
import { TextAnalyzer } from "../../src/book_extension/web/search_terms.js";

const { site, queries } = await json(process.stdin);
for (const path of ["_static/language_data.js", "sections.js"]) {
  runInThisContext(readFileSync(join(site, path), "utf8"));
}
const analyzer = new TextAnalyzer(globalThis);
const rankings = queries.map((query) => rankSections(globalThis.searchSections, query, analyzer));
const urls = rankings.map((sections) => sections.map(({ page, anchor }) => `${page}#${anchor}`));
console.log(JSON.stringify(urls));
