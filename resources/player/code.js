
// The code that carries a sheet to the teacher. leafgui/core/quiz/codes.py reads it.

const ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY";
const TOKENS = ALPHABET.length ** 3;
const [TIME_STEPS, LEAST_SECONDS, TIME_RATIO] = [100, 0.25, 1.08];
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
  const names = [sheet.nickname, sheet.group].filter(Boolean).join("\n");
  for (const byte of new TextEncoder().encode(names)) append(byte, 256);
  for (let leaf = quiz.leaves.length - 1; leaf >= 0; leaf--) {
    const { options } = quiz.leaves[leaf];
    const { species, seconds, confidence } = sheet.picks[leaf];
    const steps = Math.log(Math.max(seconds / LEAST_SECONDS, 1)) / Math.log(TIME_RATIO);
    if (quiz.confidences.length) append(confidence || 0, quiz.confidences.length + 1);
    append(Math.min(Math.round(steps), TIME_STEPS - 1), TIME_STEPS);
    append(options.indexOf(species), options.length + 1);
  }
  append(sheet.token, TOKENS);
  const body = `${quiz.id}0${letters(number)}`;
  return (body + checksum(body)).match(new RegExp(`.{1,${GROUP}}`, "g"));
}
