import { Modal } from '@mantine/core';
import { orderAt } from '@/lib/orders';
import type { Curation } from '../Curating';
import type { Episode } from '../Episodes';
import type { FrameNames } from '../frameNames';
import { NumberedChoice } from '../NumberedChoice';
import type { Stretch } from '../trims';
import { SUBTASK } from './annotating';

interface Props {
  curation: Curation;
  episode: Episode;
  names: FrameNames;
  stretch: Stretch;
  onClose: (subtask?: string) => void;
}

export function SubtaskDialog({ curation, episode, names, stretch: [start, end], onClose }: Props) {
  const used = [...curation.edits.values()]
    .flatMap(({ relabel }) => relabel)
    .flatMap(({ column, value }) => (column === SUBTASK && typeof value === 'string' && value !== '' ? value : []));
  const title = `Subtask of ${names.long(orderAt(episode, start))} to ${names.short(orderAt(episode, end))}`;
  return (
    <Modal opened onClose={() => onClose()} title={title}>
      <NumberedChoice label="Subtask" verb="Annotate" choices={used} isRequired onChoose={onClose} />
    </Modal>
  );
}
