import { Group, Paper, Text } from '@mantine/core';
import { dimensionColor } from '@/lib/colors';
import { formatInteger, formatValue } from '@/lib/format';
import { asObject, valueAt } from '@/lib/json';
import { listOf } from './history';
import classes from './temporal.module.css';

const MOST_IN_A_HOP = 200;
const ROW = 14;
const HEIGHT = { least: 120, most: 420 };

/** A column of nodes for each hop, coloured by table. */
export function Graph({ name, graph, spec }: { name: string; graph: unknown; spec: unknown }) {
  const tables = Object.entries(asObject(valueAt(graph, ['nodes']))).map(([table, rows]) => ({
    table,
    rows: listOf(rows),
  }));
  const all = tables.flatMap(({ table, rows }, color) =>
    rows.map((values, position) => ({ id: `${position} ${table}`, table, color, values })),
  );
  const hops = Array.from(
    { length: Math.max(0, ...new Set(all.map(({ values }) => Number(values.hop)))) + 1 },
    (_, hop) => all.filter(({ values }) => values.hop === hop).slice(0, MOST_IN_A_HOP),
  );
  const height = Math.min(HEIGHT.most, Math.max(HEIGHT.least, ...hops.map((nodes) => ROW * nodes.length)));
  const drawn = new Map(
    hops.flatMap((nodes, hop) =>
      nodes.map(
        (node, place) =>
          [
            node.id,
            {
              ...node,
              x: `${(100 * (hop + 0.3)) / hops.length}%`,
              y: (height * (place + 0.5)) / nodes.length,
              room: height / nodes.length,
            },
          ] as const,
      ),
    ),
  );
  const edges = Object.entries(asObject(valueAt(graph, ['edges']))).flatMap(([link, pairs]) =>
    listOf(pairs).flatMap((pair) => {
      const [from, to] = ['from', 'to'].map((end) =>
        drawn.get(`${formatValue(pair[end])} ${formatValue(valueAt(spec, ['links', link, end]))}`),
      );
      return from && to ? { from, to } : [];
    }),
  );

  return (
    <Paper p="xs" component="figure" m={0} aria-label={`Neighbourhood ${name}`}>
      <Group gap="md" component="figcaption" mb={4} style={{ rowGap: 0 }}>
        <Text size="xs" fw={600} mr="auto">
          {name}
        </Text>
        {tables.map(({ table, rows }, color) => (
          <Text key={table} size="xs" c="dimmed">
            <i className={classes.key} style={{ background: dimensionColor(color) }} />
            {formatInteger(rows.length)} {table}
          </Text>
        ))}
      </Group>
      <svg
        role="img"
        aria-label={`${formatInteger(all.length)} nodes by hop`}
        width="100%"
        height={height}
        className={classes.graph}
      >
        {edges.map(({ from, to }, index) => (
          <line key={index} x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
        ))}
        {[...drawn.values()].map(({ id, table, color, values, x, y, room }) => (
          <g key={id}>
            <title>
              {[table, ...Object.entries(values).map(([field, value]) => `${field}: ${formatValue(value)}`)].join('\n')}
            </title>
            <circle
              cx={x}
              cy={y}
              r={values.hop === 0 ? 8 : Math.min(5, Math.max(2, room / 2))}
              fill={dimensionColor(color)}
            />
            {room >= ROW - 2 && (
              <text x={x} y={y} dx={11} dy={4}>
                {formatValue(values.key)}
              </text>
            )}
          </g>
        ))}
      </svg>
      {drawn.size < all.length && (
        <Text size="xs" c="dimmed">
          The first {MOST_IN_A_HOP} nodes of each hop. A batch has them all.
        </Text>
      )}
    </Paper>
  );
}
