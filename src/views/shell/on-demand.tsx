import { useCallback, useState, type ComponentType, type ReactElement } from 'react';
import { useFetched } from '../../live/useFetched';
import { useTranslate } from '../../live/useTranslate';

/**
 * A component whose code loads when it is first shown. Unlike React.lazy it survives a failed download,
 * which is likely while the nodes that serve this plugin reboot. Plain markup keeps it small on the console's own pages.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactElement | null {
  function Attempt({ props, retry }: { props: Props; retry: () => void }): ReactElement | null {
    const t = useTranslate();
    const { value: Component, error } = useFetched(load);
    if (Component) return <Component {...props} />;
    if (!error) return null;
    return (
      <p role="alert">
        {t('This part of the page did not load. If trying again fails, reload the page.')}{' '}
        <button type="button" className="pf-v6-c-button pf-m-link pf-m-inline" onClick={retry}>
          {t('Try again')}
        </button>
      </p>
    );
  }
  return function OnDemand(props) {
    const [attempt, setAttempt] = useState(0);
    const retry = useCallback(() => setAttempt((count) => count + 1), []);
    return <Attempt key={attempt} props={props} retry={retry} />;
  };
}
