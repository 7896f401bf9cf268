import { type Answered, MAX_QUESTIONS, PRECAUTIONS, type Question } from '../../gap/question.ts';
import type { Item, Measurement } from '../../gap/verdict.ts';
import { isExampleOf, parseProbe } from '../examples/probe.ts';

/** Gives a measurement the questions that are still open, and takes the proof from the functions that they are about. */
export function withQuestions(measurement: Measurement, asked: Question[], answered: Answered[]): Measurement {
  const { claims, items } = measurement;
  const functions = new Map(items.filter(({ status }) => status === 'met').map((item) => [item.id, item]));
  const examples = claims.filter((claim) => claim.kind === 'example');
  const isOpen = ({ call, item: id, reason }: Question) => {
    const [item, probe] = [functions.get(id), parseProbe(call)];
    if (!item || !probe || (reason === 'untested' && item.proof)) return false;
    const isFree = answered.some((each) => each.either && each.call === call);
    return !isFree && !examples.some((example) => isExampleOf(example, probe));
  };
  const unanswered = asked.filter(isOpen).sort((a, b) => urgencyOf(b) - urgencyOf(a));
  // A precaution gets what the others leave of the author's patience.
  const open = unanswered.filter((each, position) => !isPrecaution(each) || answered.length + position < MAX_QUESTIONS);
  if (open.length === 0) return { ...measurement, notes: [...measurement.notes, ...notesOnUnasked(unanswered)] };
  // An unusual call is no reason to stop, and is only asked of an author who is being asked anyway.
  if (answered.length === 0 && open.every(({ reason }) => reason === 'unusual')) return measurement;

  const withoutProof = (item: Item): Item => {
    const question = open.find((each) => each.item === item.id && each.reason !== 'untested');
    if (!question) return item;
    const reason = `the design does not say what \`${question.call}\` gives`;
    return { ...item, code: 'open-question', reason, needsProof: true, proof: undefined, reviewer: undefined };
  };
  const distinct = open.filter(({ call }, at) => open.findIndex((each) => each.call === call) === at);
  return { ...measurement, items: items.map(withoutProof), questions: distinct.slice(0, MAX_QUESTIONS) };
}

/** They stop nothing, but a pass must not hide them. */
function notesOnUnasked(questions: Question[]): string[] {
  return questions
    .filter(({ reason }) => reason !== 'unusual')
    .map(
      ({ call, results: [result] }) =>
        `Not asked, as you have given ${MAX_QUESTIONS} answers: the agent's code gave \`${result}\` for \`${call}\`. Confirm or correct it with \`pdca answer\`.`,
    );
}

/** An unusual call must not crowd out a question that would stop the run. */
function urgencyOf(question: Question): number {
  return (question.doubt ?? Number(!isPrecaution(question))) - Number(question.reason === 'unusual');
}

function isPrecaution({ reason }: Question): boolean {
  return PRECAUTIONS.some((each) => each === reason);
}
