import { button, form, h, submit } from "./dom.js";

/** Create the box for the next message of a conversation. */
export function createMessageBox(send, canRestart) {
  const text = h("input", { "aria-label": "Message", placeholder: "Type the next message" });
  let sent = "";
  const say = () => {
    if (!text.value.trim()) return;
    [sent, text.value] = [text.value, ""];
    send({ do: "say", text: sent });
  };
  const restart = canRestart && button("New conversation", () => send({ do: "restart" }));
  const element = form(say, text, submit("Send"), restart);
  element.classList.add("ww-message-box");

  /** Put back a message that was refused, so that it need not be typed again. */
  function settle(wasRefused) {
    if (wasRefused && !text.value) text.value = sent;
    sent = "";
  }

  return { element, settle };
}
