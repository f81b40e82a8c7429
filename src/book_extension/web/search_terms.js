// Converts text to the terms that the search compares.

/**
 * The globals of Sphinx's language_data.js.
 * @typedef {object} LanguageData
 * @property {new () => { stemWord(word: string): string }} Stemmer
 * @property {string[]} stopwords
 */

// Sphinx's stop words omit many of the function words in a question.
const EXTRA_STOP_WORDS = `
  about am an any can could did do does each every from has have how i its me my should so than
  us we were what when where which who why would you your`;
/**
 * Rules that give a word's British, American and Latin forms the same stem.
 * @type {[RegExp, string][]}
 */
const SPELLING_RULES = [
  [/^practis/, "practic"],
  [/(...[iy])s(?=e|ing|ation)/, "$1z"],
  [/centr(?:e$|e(?=s)|(?=ed|ing))/, "center"],
  [/(...)our/, "$1or"],
  [/^(minim|maxim|optim)(?:a|um)$/, "$1al"],
];

/**
 * Split `text` into lower-case words. "K-means++" and "re-seeding" are one word each.
 * @param {string} text
 * @returns {string[]}
 */
export function tokenizeText(text) {
  const normalizedText = text
    .toLowerCase()
    .replace(/\bcan['’]t\b/g, "cannot")
    .replace(/(?:['’]s|n['’]t)\b/g, "")
    .replace(/\bk[\p{Pd} ]?me/gu, "kme")
    .replace(/\bre-/g, "re")
    .replace(/ \+\+/g, "++");
  return normalizedText.match(/[\p{L}\p{N}_]+(\+\+)?/gu) ?? [];
}

export class TextAnalyzer {
  /** @param {LanguageData} languageData */
  constructor({ Stemmer, stopwords }) {
    this.stemmer = new Stemmer();
    this.stopWords = new Set([...stopwords, ...tokenizeText(EXTRA_STOP_WORDS)]);
    /** @type {Map<string, string>} */
    this.stemsByWord = new Map();
  }

  /** @param {string} word */
  stemWord(word) {
    const stem = this.stemsByWord.get(word) ?? this.stemmer.stemWord(normalizeSpelling(word));
    this.stemsByWord.set(word, stem);
    return stem;
  }

  /**
   * Return the stems of the words in `text`, without stop words.
   * @param {string} text
   */
  extractKeywords(text) {
    const words = tokenizeText(text).filter((word) => !this.stopWords.has(word));
    return words.map((word) => this.stemWord(word));
  }

  /**
   * Return each pair of adjacent stems in `text`. One of the two may be a stop word: "Step A".
   * @param {string} text
   */
  extractBigrams(text) {
    const words = tokenizeText(text);
    const pairs = words.slice(1).map((word, index) => [words[index], word]);
    return pairs
      .filter((pair) => !pair.every((word) => this.stopWords.has(word)))
      .map((pair) => pair.map((word) => this.stemWord(word)).join(" "));
  }
}

/** @param {string} word */
function normalizeSpelling(word) {
  return SPELLING_RULES.reduce((spelling, rule) => spelling.replace(...rule), word);
}
