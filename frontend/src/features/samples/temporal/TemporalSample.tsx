import { DataTable } from '@/components/DataTable';
import { Facts } from '@/components/Facts';
import { Section } from '@/components/Section';
import { formatExact, formatInstant } from '@/lib/format';
import { asObject, valueAt, type JsonObject } from '@/lib/json';
import { Graph } from './Graph';
import { listOf } from './history';
import { HistoryLine } from './HistoryLine';

const MOST_EVENTS = 100;

/** Shows a `temporal` sample: one entity at its anchor time. */
export function TemporalSample({ spec, row }: { spec: unknown; row: JsonObject }) {
  const facts = [
    ['Entity', `${formatExact(valueAt(spec, ['entity', 'table']))} ${formatExact(row.entity)}`] as const,
    ['Anchor time', formatInstant(row.anchor_time)] as const,
    ...('split' in row ? [['Split', row.split] as const] : []),
    ...['carry', 'features', 'label'].flatMap((part) =>
      Object.entries(asObject(row[part])).map(([name, value]) => [`${part}.${name}`, value] as const),
    ),
  ];
  return (
    <>
      <Facts facts={Object.fromEntries(facts.map(([name, value]) => [name, formatExact(value)]))} />
      <HistoryLine spec={spec} row={row} />
      {Object.entries(asObject(row.neighborhoods)).map(([name, graph]) => (
        <Graph key={name} name={name} graph={graph} spec={spec} />
      ))}
      {Object.entries(asObject(row.events)).map(([name, list]) => {
        const events = listOf(list);
        return (
          events.length > 0 && (
            <Section key={name} title={events.length > MOST_EVENTS ? `${name}, the first ${MOST_EVENTS}` : name}>
              <DataTable
                label={`events of ${name}`}
                rows={events.slice(0, MOST_EVENTS)}
                columns={Object.keys(events[0] ?? {}).map((field) => ({
                  title: field,
                  cell: (event: JsonObject) => formatExact(event[field]),
                }))}
              />
            </Section>
          )
        );
      })}
    </>
  );
}
