import { ActionIcon, NativeSelect } from '@mantine/core';
import { ArrowDownNarrowWide, ArrowDownWideNarrow } from 'lucide-react';
import { camerasOf } from '@/api/versions';
import { shortColumnName } from '@/lib/format';
import { KEEPS_FOCUS } from '@/lib/keys';
import { useQueryParameters } from '@/lib/url';
import type { Curation } from './Curating';
import { titleOf } from './Episodes';

/** Chooses the gallery's order and its camera. */
export function ViewControls({ curation: { episodes, rows } }: { curation: Curation }) {
  const [parameters, change] = useQueryParameters();
  const { label_column: labelColumn, findings } = episodes.table;
  const cameras = camerasOf(rows);
  const isReversed = parameters.has('reverse');
  const sorts = [
    { value: '', label: 'By number' },
    ...(labelColumn == null ? [] : [{ value: 'task', label: `By ${labelColumn}` }]),
    ...[...(findings ? ['findings'] : []), ...episodes.measures.keys()].map((value) => ({
      value,
      label: `By ${titleOf(value).toLowerCase()}`,
    })),
  ];
  return (
    <>
      <NativeSelect
        size="xs"
        w={150}
        aria-label="Sort"
        data={sorts}
        value={parameters.get('sort') ?? ''}
        onChange={(event) => change({ sort: event.target.value, episode: '' })}
      />
      <ActionIcon
        variant="default"
        size={30}
        aria-label="Reverse the order"
        title="Reverse the order"
        aria-pressed={isReversed}
        onClick={() => change({ reverse: isReversed ? '' : '1', episode: '' })}
        {...KEEPS_FOCUS}
      >
        {isReversed ? <ArrowDownWideNarrow size={16} /> : <ArrowDownNarrowWide size={16} />}
      </ActionIcon>
      {cameras.length > 1 && (
        <NativeSelect
          size="xs"
          w={130}
          aria-label="Camera"
          data={cameras.map(({ name }) => ({ value: name, label: shortColumnName(name) }))}
          value={parameters.get('camera') ?? cameras[0]?.name}
          onChange={(event) => change({ camera: event.target.value })}
        />
      )}
    </>
  );
}
