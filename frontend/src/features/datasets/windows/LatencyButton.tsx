import { Alert, Button, Group, Modal, NativeSelect, Stack, Text } from '@mantine/core';
import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import type { Schemas } from '@/api/client';
import { useStartedJob } from '@/api/jobs';
import { startLatency } from '@/api/streams';
import { Computed } from '@/components/JobProgress';
import { LineChart } from '@/components/LineChart';
import { dimensionColor } from '@/lib/colors';
import { formatSeconds } from '@/lib/format';
import { withValue, type JsonObject } from '@/lib/json';
import { namesIn } from './spec';

interface Props {
  table: Schemas['Table'];
  camera: JsonObject;
  /** The sources of numbers that the camera may be compared with. */
  signals: JsonObject[];
  onMeasured: (seconds: number) => void;
}

export function LatencyButton(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size="compact-xs" variant="light" onClick={() => setOpen(true)}>
        Measure latency
      </Button>
      <Modal
        opened={isOpen}
        onClose={() => setOpen(false)}
        size="lg"
        title={`Latency of ${namesIn(props.camera.topic).join()}`}
      >
        <Stack gap="sm">
          <Measurement {...props} />
          <Group justify="end">
            <Button onClick={() => setOpen(false)}>Done</Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}

function Measurement({ table, camera, signals, onMeasured }: Props) {
  const [place, setPlace] = useState(0);
  // The camera's present latency is left out, so that the result is the whole latency and not what remains of it.
  const sources = { camera: withValue(camera, ['latency_s'], undefined), signal: signals[place] };
  const started = useStartedJob(['latency', table.name, table.snapshot, sources], () =>
    startLatency(table.name, sources as Schemas['NewLatency']),
  );
  const latency = started.job?.result?.latency_s;
  const fillIn = useEffectEvent(onMeasured);
  useEffect(() => {
    if (latency != null) {
      fillIn(latency);
    }
  }, [latency]);
  return (
    <>
      <NativeSelect
        size="xs"
        label="Against"
        description="The positions of something that the camera sees move"
        data={signals.map(({ topic, field }, index) => ({
          value: String(index),
          label: namesIn([topic, field]).join(', '),
        }))}
        value={place}
        onChange={(event) => setPlace(Number(event.target.value))}
      />
      <Computed started={started} what="the latency">
        {({ confidence = 0, plot }) =>
          latency == null ? (
            <Alert color="yellow" title="No latency was found">
              The two have too little motion in common. Choose other positions, or type the latency in.
            </Alert>
          ) : (
            <>
              <Text size="sm" role="status">
                The camera is {formatSeconds(Math.abs(latency))} {latency < 0 ? 'early' : 'late'}, with a confidence of{' '}
                {confidence.toFixed(2)}. Its latency is filled in.
              </Text>
              {plot && <Motions title="Before" plot={plot} signal={plot.before} />}
              {plot && <Motions title="After" plot={plot} signal={plot.after} />}
            </>
          )
        }
      </Computed>
    </>
  );
}

const inSeconds = (milliseconds: number) => `${+(milliseconds / 1000).toFixed(1)} s`;

function Motions({ title, plot, signal }: { title: string; plot: Schemas['MotionPlot']; signal: number[] }) {
  const x = useMemo(() => plot.seconds.map((seconds) => Math.round(1000 * seconds)), [plot]);
  const lines = useMemo(() => [plot.camera, signal], [plot, signal]);
  return (
    <div>
      <Group gap="sm">
        <Text size="xs" fw={600} mr="auto">
          {title}
        </Text>
        {['Change of the picture', 'Motion of the signal'].map((name, line) => (
          <Text key={name} size="xs" pl={6} style={{ borderLeft: `10px solid ${dimensionColor(line)}` }}>
            {name}
          </Text>
        ))}
      </Group>
      <LineChart
        label={`The two motions ${title.toLowerCase()}`}
        height={130}
        x={x}
        lines={lines}
        formatX={inSeconds}
      />
    </div>
  );
}
