import { UnstyledButton } from '@mantine/core';
import type { ReactNode } from 'react';
import { dimensionColor } from '@/lib/colors';
import { KEEPS_FOCUS } from '@/lib/keys';
import classes from './Legend.module.css';

interface Props {
  column: string;
  names: string[];
  value: (dimension: number) => ReactNode;
  /** If set, the chart shows only this dimension. */
  only?: number;
  /** Leave it out if there is no chart. The legend then has no colours. */
  onChoose?: (only: number | undefined) => void;
}

/** A signal's dimensions, with their values at the playhead. A click shows one alone. */
export function Legend({ column, names, value, only, onChoose }: Props) {
  return (
    <div className={classes.legend} role="group" aria-label={`Values of ${column}`} tabIndex={onChoose ? undefined : 0}>
      {names.map((name, dimension) =>
        onChoose ? (
          <UnstyledButton
            key={dimension}
            className={classes.entry}
            title={`${name}: click to show it alone`}
            aria-pressed={only === dimension}
            onClick={() => onChoose(only === dimension ? undefined : dimension)}
            {...KEEPS_FOCUS}
          >
            <span className={classes.swatch} style={{ background: dimensionColor(dimension) }} />
            <span className={classes.name}>{name}</span>
            {value(dimension)}
          </UnstyledButton>
        ) : (
          <div key={dimension} className={classes.entry} title={name}>
            <span className={classes.name}>{name}</span>
            {value(dimension)}
          </div>
        ),
      )}
    </div>
  );
}
