// Put edited notebooks into another language. A kernel may be busy, so this has its own Python.
import { started } from "./start.mjs";

onmessage = async ({ data, ports: [reply] }) => {
  try {
    reply.postMessage((await started).pyimport("kit.course.site.kernel").switch_language(data));
  } catch (error) {
    console.error(error);
    reply.postMessage(null);
  }
};
