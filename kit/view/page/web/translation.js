/**
 * Write a text in the learner's language, as kit/text/translation.py does in Python.
 *
 * Each text is a plain string. Babel finds no call that is inside a template string, or among the
 * values of another call.
 */

const PLACEHOLDER = /\{(\w+)\}/g;
let inUse = { language: "en", texts: {}, pluralForms: [] };

/** Use a catalog from kit/text/web_catalog.py. Call this before any text is written. */
export function setCatalog(catalog) {
  inUse = catalog;
}

/** The value for a `lang` attribute, such as "zh-CN". */
export function languageTag() {
  return inUse.language;
}

/** Translate a text and fill in its values, as in tr("Go to step {step}", { step }). */
export function tr(text, values) {
  return filled(formsOf(text)?.[0] ?? text, values);
}

/** Choose the form that the language has for `count`, which is also the value `{count}`. */
export function trPlural(one, many, count, values) {
  const at = inUse.pluralForms[count < 100 ? count : 100 + (count % 100)];
  return filled(formsOf(one)?.[at] ?? (count === 1 ? one : many), { count, ...values });
}

/** For a short label that has several meanings, such as trAs("button", "Run"). */
export function trAs(context, text) {
  return formsOf(`${context}\x04${text}`)?.[0] ?? text;
}

/** Put a constant in the catalogs. Give it to `tr` when it is shown. */
export function trLater(text) {
  return text;
}

/** Put elements in the placeholders of a translated text. Return its pieces, as children. */
export function withElements(text, elements) {
  return text.split(PLACEHOLDER).map((piece, at) => (at % 2 ? elements[piece] : piece));
}

/** Write `a, b, c` in a sentence. */
export function joinItems(items) {
  return items.join(trAs("between items", ", "));
}

function formsOf(key) {
  return Object.hasOwn(inUse.texts, key) ? inUse.texts[key] : null;
}

function filled(text, values = {}) {
  return text.replace(PLACEHOLDER, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "number" ? value.toLocaleString(inUse.language) : value;
  });
}
