import { useState } from 'react';
import type { KeyBinding } from '@/lib/keys';
import type { Curation } from '../Curating';
import type { Episode } from '../Episodes';
import type { FrameNames } from '../frameNames';
import type { Playhead } from '../playback/Playhead';
import { between, type Stretch } from '../trims';
import { annotating } from './annotating';
import { SubtaskDialog } from './SubtaskDialog';

/** The player's keys for annotations. A stretch reaches from the `mark` to the playhead. */
export function useAnnotations(curation: Curation, episode: Episode, playhead: Playhead, names: FrameNames) {
  const [mark, setMark] = useState<number>();
  const [asked, setAsked] = useState<Stretch>();
  const edit = annotating(curation, episode);
  const here = playhead.position;
  const marked = () => (mark === undefined ? undefined : between(mark, here()));

  function skip() {
    const stretch = marked() ?? edit.pauseFrom(here());
    setMark(stretch ? undefined : here());
    if (stretch) {
      edit.skip(stretch);
    }
  }

  const bindings: KeyBinding[] = [
    {
      keys: ['m'],
      does: 'Mark the start of a stretch, or unmark it',
      run: () => setMark(mark === undefined ? here() : undefined),
    },
    {
      keys: ['a'],
      does: 'Give the stretch up to here a subtask',
      run: () => setAsked(marked() ?? edit.sinceLastSubtask(here())),
    },
    { keys: ['g'], does: 'Skip the marked stretch, or the next pause', run: skip },
    { keys: ['y'], does: 'Mark as a success', run: () => edit.setSuccess(true) },
    { keys: ['Shift+y'], does: 'Mark as a failure', run: () => edit.setSuccess(false) },
    { keys: ['Delete', 'Backspace'], does: 'Remove the skip or the subtask here', run: () => edit.removeAt(here()) },
  ];
  const dialog = asked && (
    <SubtaskDialog
      curation={curation}
      episode={episode}
      names={names}
      stretch={asked}
      onClose={(subtask) => {
        setAsked(undefined);
        if (subtask !== undefined) {
          edit.setSubtask(asked, subtask);
          setMark(undefined);
        }
      }}
    />
  );
  return { mark, bindings, dialog };
}
