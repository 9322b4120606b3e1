// The options that a student has chosen, by screen. Without storage they last as long as the page.

import { stored } from "../storage.js";

const KEY = "mergelab-lessons";

let answers = {};

/** Another tab may have added some. */
export function answerTo(screen) {
  answers = { ...answers, ...stored((storage) => JSON.parse(storage.getItem(KEY))) };
  return answers[screen];
}

export function keepAnswer(screen, option) {
  if (answerTo(screen) !== undefined) return;
  answers[screen] = option;
  stored((storage) => storage.setItem(KEY, JSON.stringify(answers)));
}

export function forgetAnswers() {
  answers = {};
  stored((storage) => storage.removeItem(KEY));
}
