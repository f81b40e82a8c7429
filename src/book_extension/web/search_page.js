// The search page. It lists the sections that best match the query in the URL.
import { rankSections } from "./search_ranking.js";
import { TextAnalyzer, tokenizeText } from "./search_terms.js";

/** @import { Section } from "./search_ranking.js" */
/** @import { LanguageData } from "./search_terms.js" */
/** @typedef {(word: string) => boolean} WordPredicate */

const MAX_RESULT_COUNT = 20;
const EXCERPT_WORD_COUNT = 36;
const EXCERPT_WORDS_BEFORE_MATCH = 12;

/**
 * @param {Section[]} sections
 * @param {LanguageData} languageData
 */
export function initSearchPage(sections, languageData) {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  const input = document.querySelector(".bd-search-container input");
  if (input instanceof HTMLInputElement) input.value = query;
  const resultsContainer = document.getElementById("search-results");
  resultsContainer?.replaceChildren(); // removes the message for unsupported browsers
  if (!query.trim()) return;
  resultsContainer?.append(...renderResults(sections, query, new TextAnalyzer(languageData)));
}

/**
 * Return a paragraph with the result count, and the ranked list of results.
 * @param {Section[]} sections
 * @param {string} query
 * @param {TextAnalyzer} analyzer
 */
function renderResults(sections, query, analyzer) {
  const keywords = new Set(analyzer.extractKeywords(query));
  /** @type {WordPredicate} */
  const matchesQuery = (word) => analyzer.extractKeywords(word).some((stem) => keywords.has(stem));
  const results = rankSections(sections, query, analyzer);
  const list = createElement("ul");
  list.className = "search";
  for (const section of results.slice(0, MAX_RESULT_COUNT)) {
    const { anchor, chapter, title, text } = section;
    const link = createElement("a", anchor ? `${chapter} › ${title}` : title);
    link.setAttribute("href", buildResultUrl(section, sections, matchesQuery));
    list.append(createElement("li", link, renderExcerpt(text, matchesQuery)));
  }
  return [createElement("p", formatResultCount(results.length)), list];
}

/** @param {number} resultCount */
function formatResultCount(resultCount) {
  if (resultCount > MAX_RESULT_COUNT) {
    return `The best ${MAX_RESULT_COUNT} of ${resultCount} sections.`;
  }
  return `Found in ${resultCount} ${resultCount === 1 ? "section" : "sections"}.`;
}

/**
 * Return the section's URL, with the words for Sphinx to highlight. Sphinx also highlights
 * substrings, so omit any word that occurs inside an unmatched word on the same page.
 * @param {Section} section
 * @param {Section[]} sections
 * @param {WordPredicate} matchesQuery
 */
function buildResultUrl({ page, anchor, title, text }, sections, matchesQuery) {
  const pageSections = sections.filter((section) => section.page === page);
  const pageWords = new Set(pageSections.flatMap((section) => tokenizeText(section.text)));
  const unmatchedText = [...pageWords].filter((word) => !matchesQuery(word)).join(" ");
  const matchedWords = [...new Set(tokenizeText(`${title} ${text}`))].filter(matchesQuery);
  const highlightWords = matchedWords.filter((word) => !unmatchedText.includes(word));
  const parameters = new URLSearchParams({ highlight: highlightWords.join(" ") });
  return `${page}?${parameters}#${anchor}`;
}

/**
 * Return a paragraph with the words around the first match in `text`, with each match marked.
 * @param {string} text
 * @param {WordPredicate} matchesQuery
 */
function renderExcerpt(text, matchesQuery) {
  const words = text.split(" ");
  const startIndex = Math.max(0, words.findIndex(matchesQuery) - EXCERPT_WORDS_BEFORE_MATCH);
  const endIndex = startIndex + EXCERPT_WORD_COUNT;
  const excerpt = createElement("p");
  if (startIndex > 0) excerpt.append("… ");
  for (const word of words.slice(startIndex, endIndex)) {
    excerpt.append(matchesQuery(word) ? createElement("mark", word) : word, " ");
  }
  if (endIndex < words.length) excerpt.append("…");
  return excerpt;
}

/**
 * @param {string} tagName
 * @param {...(Node | string)} children
 */
function createElement(tagName, ...children) {
  const element = document.createElement(tagName);
  element.append(...children);
  return element;
}
