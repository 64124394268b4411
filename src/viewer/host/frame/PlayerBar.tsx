import { PauseIcon, PlayIcon, RedoIcon, StepBackwardIcon, StepForwardIcon } from '@patternfly/react-icons';
import { useEffect, useState, type ReactElement } from 'react';
import { isoTime } from '../../../model/text/time';
import type { PlayerState } from '../../protocol';
import { IconButton } from './IconButton';
import { sendCommand, usePlayer } from './usePlayer';

/** A new scenario reloads the page, and the keyboard should stay on the picker. */
const PICKING_KEY = 'pool-progress-viewer-picking';

function Controls({ state }: { state: PlayerState }): ReactElement {
  const { scenarios, scenario, steps, playing } = state;
  // The scrubber moves at once; the server's answer follows.
  const [asked, setAsked] = useState<number | null>(null);
  useEffect(() => setAsked((step) => (step === state.step || state.playing ? null : step)), [state]);
  useEffect(() => sessionStorage.removeItem(PICKING_KEY), []);
  const last = steps.length - 1;
  const step = Math.min(asked ?? state.step, last);
  const { at = 0, label = '' } = steps[step] ?? {};
  const seek = (to: number): void => {
    if (to < 0 || to > last) return;
    setAsked(to);
    sendCommand({ step: to });
  };
  return (
    <>
      <select
        aria-label="Scenario"
        title={scenarios.find(({ name }) => name === scenario)?.about}
        value={scenario}
        autoFocus={PICKING_KEY in sessionStorage}
        onChange={({ target }) => {
          sessionStorage.setItem(PICKING_KEY, '');
          sendCommand({ scenario: target.value, playing: playing || step === last });
        }}
      >
        {scenarios.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <div className="viewer-player__buttons">
        <IconButton
          label="Previous step"
          icon={StepBackwardIcon}
          aria-disabled={step === 0}
          onClick={() => seek(step - 1)}
        />
        <IconButton
          label={playing ? 'Pause playback' : step === last ? 'Play again' : 'Play'}
          icon={playing ? PauseIcon : step === last ? RedoIcon : PlayIcon}
          onClick={() => sendCommand({ playing: !playing })}
        />
        <IconButton
          label="Next step"
          icon={StepForwardIcon}
          aria-disabled={step === last}
          onClick={() => seek(step + 1)}
        />
      </div>
      <input
        type="range"
        aria-label="Scenario step"
        aria-valuetext={`${step + 1} of ${steps.length}: ${label}`}
        max={last}
        value={step}
        onChange={({ target }) => seek(target.valueAsNumber)}
      />
      <p className="viewer-player__step" title={label}>
        <span className="viewer-subtle">
          Synthetic · {isoTime(at).slice(11, 19)} UTC · step {step + 1} of {steps.length}
        </span>{' '}
        <span data-test="player-label">{label}</span>
      </p>
    </>
  );
}

export function PlayerBar(): ReactElement {
  const { state, settled } = usePlayer();
  return (
    <section
      className="viewer-player"
      aria-label="Scenario player"
      data-test="player"
      data-scenario={state?.scenario}
      data-step={state?.step}
      data-playing={state?.playing}
      data-settled={settled}
    >
      {state ? <Controls state={state} /> : <p className="viewer-subtle">Waiting for the demo's server…</p>}
    </section>
  );
}
