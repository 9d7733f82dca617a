const RELATIVE_IMPORT = /^((?:import|export)\s[^;"]*)"\.\/([^"]+)";/gm;

/**
 * Import the module `entry` from `sources`, which maps file names to source text.
 *
 * Each module gets a blob: URL, and each `import … from "./name.js";` is pointed at that URL.
 * So the browser loads real modules, and makes no request to a server.
 */
export async function importModules(sources, entry) {
  const urls = new Map();

  function link(name, importers) {
    const chain = [...importers, name].join(" → ");
    if (!Object.hasOwn(sources, name)) {
      throw new Error(`There is no module ${name} (${chain}). Add the file, or fix the import.`);
    }
    if (importers.includes(name)) {
      throw new Error(`These modules import each other: ${chain}. Remove one of the imports.`);
    }
    if (!urls.has(name)) {
      const linked = sources[name].replace(
        RELATIVE_IMPORT,
        (_, start, imported) => `${start}"${link(imported, [...importers, name])}";`,
      );
      urls.set(name, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
    }
    return urls.get(name);
  }

  try {
    return await import(link(entry, []));
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}
