// The one file here that is not a module: it starts the others. See nonparam/front_end.py.
/* exported link */

/**
 * Give each module an address in memory, and return that of the last one.
 * @param {[string, string][]} modules Names and texts, each module after those that it imports.
 *   In the texts, the import of "./name.js" has become one of "nonparam:name.js".
 */
function link(modules) {
  /** @type {Map<string, string>} */
  const addresses = new Map();
  let address = "";
  for (const [name, text] of modules) {
    const linked = text.replace(/"nonparam:([\w-]+\.js)"/g, (_, to) => `"${addresses.get(to)}"`);
    const label = `\n//# sourceURL=nonparam/${name}`; // its name in the browser's debugger
    address = URL.createObjectURL(new Blob([linked, label], { type: "text/javascript" }));
    addresses.set(name, address);
  }
  return address;
}
