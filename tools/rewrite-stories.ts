import { isQuestion, type Graph, type Story } from '@edgewise/graph-encoding';

/** The stories with their sentences changed, and their names and answers changed to match. */
export function rewriteStories(
  stories: Story[],
  sentence: (text: string) => string,
  name: (text: string) => string = sentence,
): Story[] {
  const rename = ({ nodes, edges }: Graph): Graph => ({
    nodes: nodes.map((node) => (node.name === undefined ? node : { ...node, name: name(node.name) })),
    edges,
  });
  return stories.map(({ steps }) => ({
    steps: steps.map((step) => {
      if (!isQuestion(step)) return { text: sentence(step.text), graph: step.graph && rename(step.graph) };
      const answer = Array.isArray(step.answer) ? step.answer.map(name) : step.answer && name(step.answer);
      return { ...step, question: sentence(step.question), answer };
    }),
  }));
}

/** Moves each letter seven places on. */
export function cipher(text: string): string {
  return text.replace(/[a-z]/gi, (letter) => {
    const a = letter < 'a' ? 65 : 97;
    return String.fromCharCode(a + ((letter.charCodeAt(0) - a + 7) % 26));
  });
}

/** Gives every person, room and object of tasks 1 to 3 a name that no model has met. */
export function unseenNames(text: string): string {
  const names =
    /\b(Mary|John|Daniel|Sandra|bathroom|bedroom|kitchen|garden|office|hallway|football|apple|milk)\b/g;
  return text.replace(names, cipher);
}

export function withFiller(text: string): string {
  return text.replace(/ ?([.?])$/, ' again$1');
}
