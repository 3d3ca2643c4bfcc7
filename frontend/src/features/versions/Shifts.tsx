import { Paper, Text } from '@mantine/core';
import type { Schemas } from '@/api/client';
import { Section } from '@/components/Section';
import { dimensionColor } from '@/lib/colors';
import { percent } from '@/lib/numbers';
import classes from './plots.module.css';

/** How one column's statistics moved, with a name for each dimension. */
export type NamedShift = Schemas['Shift'] & { column: string; names: string[] };

export function Shifts({ title, shifts }: { title: string; shifts: NamedShift[] }) {
  const moved = shifts.filter(({ mean }) => mean.some(Boolean)).sort((a, b) => b.mean.length - a.mean.length);
  const furthest = moved.flatMap(({ mean }) => mean).reduce((most, shift) => Math.max(most, Math.abs(shift)), 0.1);
  const fixed = (value: number | null | undefined) => value?.toFixed(3);
  return (
    moved.length > 0 && (
      <Section title={title}>
        <Text size="xs" c="dimmed">
          How far each mean moved, in the earlier standard deviations, and the new deviation over the earlier one.
        </Text>
        <div className={classes.cards}>
          {moved.map(({ column, names, mean, std }, place) => (
            <Paper key={place} p="xs" component="figure" m={0} aria-label={column}>
              <Text size="xs" fw={600} component="figcaption" truncate>
                {column}
              </Text>
              <table className={classes.dimensions}>
                <thead>
                  <tr>
                    <th>Dimension</th>
                    <th>Shift in std</th>
                    <th>Direction</th>
                    <th>Std ratio</th>
                  </tr>
                </thead>
                <tbody>
                  {names.map((name, at) => (
                    <tr key={at}>
                      <td title={name}>{name}</td>
                      <td>{fixed(mean[at])}</td>
                      <td>
                        <div className={classes.box} style={{ color: dimensionColor(at) }}>
                          <div
                            style={{
                              left: percent(furthest + Math.min(0, mean[at] ?? 0), 2 * furthest),
                              width: percent(Math.abs(mean[at] ?? 0), 2 * furthest),
                            }}
                          />
                          <div className={classes.median} style={{ left: '50%' }} />
                        </div>
                      </td>
                      <td>{fixed(std[at])}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            </Paper>
          ))}
        </div>
      </Section>
    )
  );
}
