// Grades a response against the answer key from `create_answer_key` in quiz.py.
import { parseNumericResponse } from "./answer_parser.js";

/**
 * @typedef {import("./answer_parser.js").NumericResponse} NumericResponse
 * @typedef {import("./feedback.js").Feedback} Feedback
 * @typedef {[numerator: string, denominator: string]} SerializedFraction
 */

/**
 * @typedef {object} AnswerKey
 * @property {SerializedFraction | string} answer A number, or the text of an option.
 * @property {string} explanation HTML that follows a correct response.
 * @property {[value: SerializedFraction | string, feedbackHtml: string][]} mistakes
 */

const UNREADABLE_RESPONSE_MESSAGE =
  "Type one number, such as 14, 34/3, 11 1/3 or 11.33, with no powers.";
const AMBIGUOUS_SEPARATOR_MESSAGE =
  "That mark could be for thousands or decimals. Write 18000, or 18.5 or 18.00.";
const TRY_AGAIN_MESSAGE = "Try again, or open the worked solution.";
const LAST_DIGIT_MESSAGE =
  "It is close, but the last digit is off. Round to the nearest, or give a fraction.";
const TOO_FEW_PLACES_MESSAGE = "It is close: give a fraction, or more decimal places.";

// ROUNDING_RULE in questions.py states this to the reader.
const MIN_ROUNDED_PLACES = 2;
// A longer decimal is taken to be a pasted float, and only has to be accurate to this many places.
const PASTED_FLOAT_PLACES = 10;
// One to three digits, a captured separator, and exactly three more digits, as in 18,000.
const THOUSANDS_GROUP_PATTERN = /^\D*[1-9]\d{0,2}([.,])\d{3}\s*$/;
const MIN_VALUE_WITH_THOUSANDS_GROUP = 1000;

/**
 * Grade a selected option or a typed number.
 * @param {AnswerKey} answerKey
 * @param {string} response
 * @returns {Feedback}
 */
export function gradeAnswer(answerKey, response) {
  const { answer } = answerKey;
  if (typeof answer === "string") {
    return lookUpFeedback(answerKey, (option) => option === response, TRY_AGAIN_MESSAGE);
  }
  const parsed = parseNumericResponse(response);
  if (!parsed) return { verdict: "neutral", messageHtml: UNREADABLE_RESPONSE_MESSAGE };
  if (hasAmbiguousSeparator(response, answer)) {
    return { verdict: "neutral", messageHtml: AMBIGUOUS_SEPARATOR_MESSAGE };
  }
  const defaultMessage = describeNearMiss(parsed, answer) ?? TRY_AGAIN_MESSAGE;
  return lookUpFeedback(answerKey, (value) => isWithinTolerance(parsed, value), defaultMessage);
}

/**
 * @param {AnswerKey} answerKey
 * @param {(value: any) => boolean} matchesResponse
 * @param {string} defaultMessage For an incorrect response that is not a known mistake.
 * @returns {Feedback}
 */
function lookUpFeedback({ answer, explanation, mistakes }, matchesResponse, defaultMessage) {
  if (matchesResponse(answer)) {
    return { verdict: "correct", messageHtml: `Right. ${explanation}`.trim() };
  }
  const [, feedbackHtml] = mistakes.find(([value]) => matchesResponse(value)) ?? [];
  return { verdict: "incorrect", messageHtml: `Not right. ${feedbackHtml || defaultMessage}` };
}

/**
 * "18,000" is always ambiguous. "18.000" is ambiguous only if the answer is in the thousands.
 * @param {string} response
 * @param {SerializedFraction} answer
 */
function hasAmbiguousSeparator(response, [numerator, denominator]) {
  const match = response.normalize("NFKC").match(THOUSANDS_GROUP_PATTERN);
  if (!match) return false;
  const [, separator] = match;
  const magnitude = Math.abs(Number(numerator) / Number(denominator));
  return separator === "," || magnitude >= MIN_VALUE_WITH_THOUSANDS_GROUP;
}

/**
 * Return |response - expected| as `error / ulp` units in the last place of a decimal response.
 * @param {NumericResponse} response
 * @param {SerializedFraction} expected
 */
function measureResponseError(response, [numerator, denominator]) {
  const ulp = BigInt(denominator);
  const difference = response.numerator * ulp - BigInt(numerator) * response.denominator;
  return { error: difference < 0n ? -difference : difference, ulp };
}

/** @param {NumericResponse} response */
function hasEnoughPlaces(response) {
  return response.decimalPlaces >= MIN_ROUNDED_PLACES;
}

/**
 * @param {NumericResponse} response
 * @param {SerializedFraction} expected
 */
function isWithinTolerance(response, expected) {
  const { error, ulp } = measureResponseError(response, expected);
  if (error === 0n) return true;
  const isWithinHalfUlp = 2n * error <= ulp;
  if (hasEnoughPlaces(response) && isWithinHalfUlp) return true;
  if (response.decimalPlaces <= PASTED_FLOAT_PLACES) return false;
  const excessPlaces = BigInt(response.decimalPlaces - PASTED_FLOAT_PLACES);
  return error <= ulp * 10n ** excessPlaces;
}

/**
 * Return a message for a decimal that is almost correct, or else null.
 * @param {NumericResponse} response
 * @param {SerializedFraction} expected
 */
function describeNearMiss(response, expected) {
  if (response.decimalPlaces === 0) return null;
  const { error, ulp } = measureResponseError(response, expected);
  if (hasEnoughPlaces(response)) {
    // 3/2 ulp: half for rounding, and one for the incorrect last digit.
    return 2n * error <= 3n * ulp ? LAST_DIGIT_MESSAGE : null;
  }
  return error < ulp ? TOO_FEW_PLACES_MESSAGE : null;
}
