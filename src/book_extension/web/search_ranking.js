// Ranks the index's sections for a query with BM25F. It does not use the DOM.

/** @import { TextAnalyzer } from "./search_terms.js" */

/**
 * An entry in the index that search_index.py writes.
 * @typedef {object} Section
 * @property {string} page The page's URL, relative to the site's root.
 * @property {string} anchor The section's id, or "" for the top of the page.
 * @property {string} chapter The page's title.
 * @property {string} title
 * @property {string[]} terms The phrases in bold.
 * @property {string} text
 * @property {boolean} isSecondary Whether the page only repeats or cites the other pages.
 */

// BM25's k1 and b, within their usual ranges.
const SATURATION = 2;
const LENGTH_NORMALIZATION = 0.75;
// The weights of a match in the title, a bold term and the page's title, relative to the text.
const TITLE_WEIGHT = 5;
const BOLD_WEIGHT = 3;
const CHAPTER_WEIGHT = 1;
const BIGRAM_WEIGHT = 0.3; // relative to a keyword
const SECONDARY_FACTOR = 0.5;
// Applied once for each better section on the same page, so that one page does not fill the list.
const SAME_PAGE_FACTOR = 0.7;

/**
 * Return the sections that contain any keyword of `query`, best match first.
 * @param {Section[]} sections
 * @param {string} query
 * @param {TextAnalyzer} analyzer
 */
export function rankSections(sections, query, analyzer) {
  const keywordScores = scoreSections(sections, query, (text) => analyzer.extractKeywords(text));
  const bigramScores = scoreSections(sections, query, (text) => analyzer.extractBigrams(text));
  const results = sections.flatMap((section, index) => {
    if (keywordScores[index] === 0) return [];
    const score = keywordScores[index] + BIGRAM_WEIGHT * bigramScores[index];
    return { section, score: section.isSecondary ? SECONDARY_FACTOR * score : score };
  });
  results.sort((first, second) => second.score - first.score);

  /** @type {Map<string, number>} */
  const factorsByPage = new Map();
  for (const result of results) {
    const factor = factorsByPage.get(result.section.page) ?? 1;
    result.score *= factor;
    factorsByPage.set(result.section.page, factor * SAME_PAGE_FACTOR);
  }
  results.sort((first, second) => second.score - first.score);
  return results.map(({ section }) => section);
}

/**
 * Return each section's BM25F score for the terms of `query`.
 * @param {Section[]} sections
 * @param {string} query
 * @param {(text: string) => string[]} extractTerms
 */
function scoreSections(sections, query, extractTerms) {
  const fieldsBySection = sections.map(({ chapter, title, terms, text }) => ({
    chapter: extractTerms(chapter),
    title: extractTerms(title),
    bold: terms.flatMap(extractTerms),
    text: extractTerms(text),
  }));
  const meanLength = fieldsBySection.flatMap(({ text }) => text).length / sections.length;
  const scores = sections.map(() => 0);
  for (const term of new Set(extractTerms(query))) {
    const countMatches = (/** @type {string[]} */ field) =>
      field.filter((fieldTerm) => fieldTerm === term).length;
    const frequencies = fieldsBySection.map(({ chapter, title, bold, text }) => {
      const lengthFactor = 1 + LENGTH_NORMALIZATION * (text.length / meanLength - 1);
      const textFrequency = countMatches(text) / lengthFactor;
      return (
        TITLE_WEIGHT * countMatches(title) +
        BOLD_WEIGHT * countMatches(bold) +
        CHAPTER_WEIGHT * countMatches(chapter) +
        textFrequency
      );
    });
    const sectionCount = frequencies.filter((frequency) => frequency > 0).length;
    const inverseFrequency = Math.log((sections.length + 1) / (sectionCount + 0.5));
    for (const [index, frequency] of frequencies.entries()) {
      scores[index] += (inverseFrequency * frequency) / (frequency + SATURATION);
    }
  }
  return scores;
}
