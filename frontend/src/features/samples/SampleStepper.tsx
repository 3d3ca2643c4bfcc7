import { ActionIcon, Group, NumberInput, Slider } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { ChevronLeft, ChevronRight, Shuffle } from 'lucide-react';

interface Props {
  index: number;
  count: number;
  onChange: (index: number) => void;
}

/** Sliders, tabs and the like have their own use for the arrow keys. */
const OWNS_ARROW_KEYS = '[role=slider], [role=tab], [role=dialog]';

export function SampleStepper({ index, count, onChange }: Props) {
  const go = (target: number) => onChange(Math.max(0, Math.min(count - 1, target)));
  const step = (by: number) => (event: KeyboardEvent) => {
    if (!(event.target instanceof Element && event.target.closest(OWNS_ARROW_KEYS))) {
      go(index + by);
    }
  };
  useHotkeys([
    ['ArrowLeft', step(-1)],
    ['ArrowRight', step(1)],
  ]);
  return (
    <Group gap={6} wrap="nowrap">
      <ActionIcon
        variant="default"
        size={30}
        aria-label="Previous sample"
        title="Previous sample (←)"
        disabled={index === 0}
        onClick={() => go(index - 1)}
      >
        <ChevronLeft size={16} />
      </ActionIcon>
      <NumberInput
        aria-label="Sample index"
        size="xs"
        w={90}
        hideControls
        allowDecimal={false}
        allowNegative={false}
        max={count - 1}
        value={index}
        onChange={(value) => typeof value === 'number' && go(value)}
      />
      <ActionIcon
        variant="default"
        size={30}
        aria-label="Next sample"
        title="Next sample (→)"
        disabled={index === count - 1}
        onClick={() => go(index + 1)}
      >
        <ChevronRight size={16} />
      </ActionIcon>
      <Slider flex={1} mx="xs" size="sm" thumbLabel="Sample" label={null} max={count - 1} value={index} onChange={go} />
      <ActionIcon
        variant="default"
        size={30}
        aria-label="Random sample"
        title="Random sample"
        onClick={() => go(Math.floor(Math.random() * count))}
      >
        <Shuffle size={15} />
      </ActionIcon>
    </Group>
  );
}
