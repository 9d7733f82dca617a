import { followSystemTheme, readSavedData, showSavedTurns } from "./kernelless.js";

followSystemTheme();
showSavedTurns(readSavedData(), document.getElementById("ww-run"));
