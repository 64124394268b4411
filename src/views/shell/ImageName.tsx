import type { ReactElement } from 'react';
import { shortImage } from './short-names';

export function ImageName({ image }: { image: string | null }): ReactElement {
  if (!image) return <span className="pp-subtle">–</span>;
  return (
    <span className="pp-mono" title={image}>
      {shortImage(image)}
    </span>
  );
}
