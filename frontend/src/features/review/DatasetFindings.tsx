import { Alert, Stack } from '@mantine/core';
import { formatCount } from '@/lib/format';
import { Episodes, titleOf } from './Episodes';

/** The findings that belong to no single episode. */
export function DatasetFindings({ episodes }: { episodes: Episodes }) {
  const findings = episodes.findings.get('null') ?? [];
  return (
    findings.length > 0 && (
      <Alert color="yellow" py={6} flex="none" role="note">
        <details open={findings.length <= 2}>
          <summary style={{ cursor: 'pointer' }}>
            {formatCount(findings.length, 'finding')} about the whole dataset
          </summary>
          <Stack gap={2} mah={120} fz="xs" style={{ overflowY: 'auto' }} tabIndex={0}>
            {findings.map(({ check, column, detail }, index) => (
              <div key={index}>
                <b>{titleOf(column ? `${check}:${column}` : check)}</b>: {detail}
              </div>
            ))}
          </Stack>
        </details>
      </Alert>
    )
  );
}
