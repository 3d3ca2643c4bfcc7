import { Alert, Paper, Stack, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, body, type Schemas } from '@/api/client';
import { Empty } from '@/components/Empty';
import { Histogram } from '@/components/Histogram';
import { Loaded } from '@/components/Loaded';
import { Section } from '@/components/Section';
import { formatCount } from '@/lib/format';
import classes from './transforms.module.css';

type Dimension = Schemas['DimensionHistograms'];

/** Each transformed dimension's values, as stored and as served. */
export function TransformReport({ version: id }: { version: string }) {
  const query = useQuery({
    queryKey: ['versions', id, 'transforms', 'histograms'],
    queryFn: ({ signal }) =>
      body(api.GET('/api/v1/versions/{id}/transforms/histograms', { params: { path: { id } }, signal })),
    staleTime: Infinity,
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query} what="the histograms">
      {({ columns }) => {
        const warned = Object.values(columns).flatMap((dimensions) => dimensions.filter(({ warning }) => warning));
        if (Object.keys(columns).length === 0) {
          return <Empty title="No steps">Its numbers are served as they are stored. Add steps in the design.</Empty>;
        }
        return (
          <Stack>
            {warned.length > 0 && (
              <Alert color="yellow" py="xs">
                {formatCount(warned.length, 'dimension')} with no spread, or with a range that an outlier sets.
              </Alert>
            )}
            {Object.entries(columns).map(([column, dimensions]) => (
              <Section key={column} title={column}>
                <div className={classes.dimensions}>
                  {dimensions.map((dimension) => (
                    <BeforeAndAfter key={dimension.position} column={column} dimension={dimension} />
                  ))}
                </div>
              </Section>
            ))}
            <Text size="xs" c="dimmed">
              Histograms count up to 4,096 samples, without padding. The warnings come from all that were fitted.
            </Text>
          </Stack>
        );
      }}
    </Loaded>
  );
}

function BeforeAndAfter({ column, dimension }: { column: string; dimension: Dimension }) {
  const { position, name, warning } = dimension;
  const label = `${column} ${name ?? position}`;
  return (
    <Paper p="xs" component="figure" m={0} aria-label={label}>
      <Text size="xs" fw={600} component="figcaption" truncate>
        [{position}] {name}
      </Text>
      <div className={classes.sides}>
        {(['before', 'after'] as const).map((side) => (
          <div key={side}>
            <Text size="xs" c="dimmed">
              {side === 'before' ? 'Stored' : 'Served'}
              {!dimension[side] && ': no value of its own'}
            </Text>
            {dimension[side] && <Histogram label={`${label} ${side}`} height={40} bins={withEdges(dimension[side])} />}
          </div>
        ))}
      </div>
      {warning && (
        <Text size="xs" role="note" className={classes.warning}>
          {warning}
        </Text>
      )}
    </Paper>
  );
}

function withEdges({ min, max, counts }: Schemas['Bins']) {
  return { counts, edges: [min, ...counts.map((_count, bin) => min + ((max - min) * (bin + 1)) / counts.length)] };
}
