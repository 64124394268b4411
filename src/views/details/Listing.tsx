import type { ReactElement } from 'react';
import './listing.css';

export interface ListingLine {
  text: string;
  /** A line number, or a diff's sign. */
  margin?: string;
  tone?: 'marked' | 'added' | 'removed';
}

const ELEMENTS = { marked: 'mark', added: 'ins', removed: 'del' } as const;

/** Lines of a log or a file, wrapped so that nothing needs scrolling. */
export function Listing({ lines, testId }: { lines: readonly ListingLine[]; testId: string }): ReactElement {
  return (
    <pre className="pp-listing" data-test={testId}>
      {lines.map(({ text, margin, tone }, index) => {
        const Line = tone ? ELEMENTS[tone] : 'span';
        return (
          <Line
            key={index}
            className={`pp-listing__line${tone ? ` pp-listing__line--${tone}` : ''}`}
            data-margin={margin}
          >
            {`${text}\n`}
          </Line>
        );
      })}
    </pre>
  );
}
