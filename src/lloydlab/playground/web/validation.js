// Input limits, and the error for input that the playground rejects.

/**
 * `LIMITS` of link.py, copied in at start-up.
 * @type {Record<string, number>}
 */
export const LIMITS = {};

/** Invalid input. The message is shown to the reader. */
export class ValidationError extends Error {}

/**
 * Call `callback`, and return the message of the ValidationError that it throws, if any.
 * @param {() => unknown} callback
 * @returns {string | undefined}
 */
export function catchValidationError(callback) {
  try {
    callback();
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    return error.message;
  }
}

/**
 * Call `callback`, and prefix `location` to the message of any ValidationError that it throws.
 * @template Result
 * @param {string} location
 * @param {() => Result} callback
 */
export function withErrorLocation(location, callback) {
  try {
    return callback();
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    throw new ValidationError(`${location}: ${error.message}`);
  }
}
