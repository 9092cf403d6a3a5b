"use strict";
// The code that carries a sheet to the teacher. leafgui/core/quiz/codes.py reads it.

const ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY";
const TOKENS = ALPHABET.length ** 3;
const SECONDS = ALPHABET.length ** 3;
const GROUP = 4;
const PRIME = 707279;

function letters(number) {
  const digits = [...number.toString(ALPHABET.length)];
  return digits.map((digit) => ALPHABET[parseInt(digit, ALPHABET.length)]).join("");
}

function checksum(body) {
  let rest = 1;
  for (const letter of body) rest = (rest * ALPHABET.length + ALPHABET.indexOf(letter)) % PRIME;
  return letters(rest).padStart(GROUP, "0");
}

/** The code for a finished sheet, in groups. */
function codeGroups(quiz, sheet) {
  let number = BigInt(0);
  const append = (digit, base) => { number = number * BigInt(base) + BigInt(digit); };
  for (const byte of new TextEncoder().encode(sheet.nickname)) append(byte, 256);
  for (let leaf = quiz.leaves.length - 1; leaf >= 0; leaf--) {
    const { options } = quiz.leaves[leaf];
    append(options.indexOf(sheet.answers[leaf]), options.length);
  }
  append(Math.min(Math.round(sheet.seconds), SECONDS - 1), SECONDS);
  append(sheet.token, TOKENS);
  const body = quiz.id + letters(number);
  return (body + checksum(body)).match(new RegExp(`.{1,${GROUP}}`, "g"));
}
