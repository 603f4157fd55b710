// Puts the questions of test_npm.py to a referee. The same file runs in Node, in a page and in a worker.

const gameOf = ({ bytes, game }) => (bytes ? Uint8Array.from(bytes) : game);

export function ask(referee, questions) {
  return questions.map((question) => {
    try {
      return referee[question.task](gameOf(question), question.options);
    } catch (error) {
      if (!error.problem) throw error;
      return error.problem;
    }
  });
}
