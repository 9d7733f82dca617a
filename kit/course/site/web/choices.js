// Keep the choices of predictions among the browser's files, as kit/grading/choices.py does on disk.

const VERSION = 1;
const FOLDER = ".whichway/choices";

export function choicesIn(contents) {
  const fetched = (path) => contents.get(path, { content: true, format: "text" }).catch(() => null);

  async function choiceIn(path) {
    try {
      const { content } = await fetched(path);
      const choice = typeof content === "string" ? JSON.parse(content) : content;
      return choice.version === VERSION ? [choice] : [];
    } catch {
      return []; // The progress board tells of a damaged file.
    }
  }

  return {
    async read() {
      const paths = (await fetched(FOLDER))?.content.map((file) => file.path) ?? [];
      return (await Promise.all(paths.sort().map(choiceIn))).flat();
    },
    async add(_notebook, choice) {
      for (const folder of [".whichway", FOLDER]) {
        await contents.save(folder, { type: "directory", format: "json" });
      }
      const name = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))}.json`;
      const content = JSON.stringify({ version: VERSION, ...choice });
      await contents.save(`${FOLDER}/${name}`, { type: "file", format: "text", content });
    },
  };
}
