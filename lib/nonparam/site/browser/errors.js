/**
 * The words of whatever was thrown, which need not be an Error.
 * @param {unknown} error
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
