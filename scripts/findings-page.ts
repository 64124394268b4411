import { Marked } from 'marked';

const STYLE = `:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 46rem; margin: 2rem auto 80vh; padding: 0 1rem }
td, th { padding: 0.2rem 1rem 0.2rem 0; text-align: left }
:target { text-decoration: underline }`;

/** docs/findings.md as a page of its own, with an anchor for each finding id. */
export function findingsPage(markdown: string): string {
  const marked = new Marked({
    renderer: {
      heading: ({ depth, text }) =>
        `<h${depth} id="${text.toLowerCase().replace(/\W+/g, '-')}">${text}</h${depth}>\n`,
    },
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Findings · pool-progress</title>
<style>${STYLE}</style>
<main>
${marked.parse(markdown, { async: false })}</main>
</html>
`;
}
