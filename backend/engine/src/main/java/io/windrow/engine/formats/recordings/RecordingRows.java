package io.windrow.engine.formats.recordings;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.SeparateRecordings;
import io.windrow.engine.formats.contract.TakenRecording;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.job.Remarks;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.streams.catalog.MessageRows;
import io.windrow.engine.streams.catalog.RecordingSummary;
import io.windrow.engine.streams.catalog.Recordings;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** The rows of a source's recordings, one recording after another. */
final class RecordingRows implements SeparateRecordings {
    private final Reading reading;
    private final List<RecordingFiles> recordings;
    private final FrameReader media;
    private final Map<String, String> definitions;
    private final List<String> excluded;
    private final boolean skipsDamage;
    private final TableSoFar table;
    private final Remarks remarks = new Remarks();
    private final Set<String> usedExclusions = new HashSet<>();
    private final long totalBytes;
    private long bytesDone;
    private @Nullable RecordingSummary latest;

    RecordingRows(Reading reading, List<RecordingFiles> recordings, FrameReader media) throws IOException {
        this.reading = reading;
        this.recordings = recordings;
        this.media = media;
        this.definitions = UserDefinitions.of(reading);
        this.excluded = Objects.requireNonNullElse(reading.options().texts(Option.EXCLUDE), List.of());
        this.skipsDamage = "skip".equals(reading.options().oneOf(Option.ON_ERROR));
        this.table = new TableSoFar(reading);
        this.totalBytes = recordings.stream().mapToLong(RecordingFiles::bytes).sum();
    }

    @Override
    public List<Column> columns() {
        return MessageRows.ALL;
    }

    @Override
    public void forEach(Consumer<InternalRow> action) throws IOException {
        boolean hasTakenOne = false;
        try (RowQueue rows = new RowQueue(action)) {
            for (RecordingFiles recording : recordings) {
                try {
                    hasTakenOne |= take(recording, rows);
                } catch (Damage e) {
                    skip(e.in("'" + recording.name() + "'"));
                }
                bytesDone += recording.bytes();
                recording.release(reading.source());
            }
            rows.drain();
        } finally {
            remarks.forEach(reading.notes()::warn);
        }
        conclude(hasTakenOne);
    }

    @Override
    public OptionalLong numberedAfter() {
        return OptionalLong.of(table.snapshot());
    }

    @Override
    public int count() {
        return recordings.size();
    }

    @Override
    public long firstNumber() {
        return table.nextNumber();
    }

    @Override
    public TakenRecording takeAlone(int position, long number, Consumer<InternalRow> action) throws IOException {
        RecordingFiles recording = recordings.get(position);
        table.goTo(number);
        boolean isTaken = false;
        try (RowQueue rows = new RowQueue(action)) {
            try {
                isTaken = take(recording, rows);
            } catch (Damage e) {
                skip(e.in("'" + recording.name() + "'"));
            }
            rows.drain();
        }
        return new TakenRecording(number, latest, isTaken && latest == null, remarks.tallies(), usedExclusions);
    }

    @Override
    public SortedMap<Integer, Long> number(List<TakenRecording> taken) {
        SortedMap<Integer, Long> numbers = new TreeMap<>();
        for (int position = 0; position < taken.size(); position++) {
            TakenRecording recording = taken.get(position);
            RecordingSummary summary = recording.summary();
            usedExclusions.addAll(recording.usedExclusions());
            try {
                if (summary != null) {
                    summary.topics().forEach(table::requireAlike);
                    numbers.put(position, table.nextNumber());
                    table.add(summary);
                }
                recording.remarks().forEach(remarks::add);
            } catch (Damage e) {
                skip(e.in("'" + recordings.get(position).name() + "'"));
            }
        }
        remarks.forEach(reading.notes()::warn);
        conclude(!numbers.isEmpty() || taken.stream().anyMatch(TakenRecording::isPresent));
        return numbers;
    }

    private void conclude(boolean hasTakenOne) {
        if (!hasTakenOne) {
            throw Source.invalid(
                    "'%s' has no recording with messages. %s Name a source that has one, and exclude fewer topics."
                            .formatted(
                                    reading.source().name(),
                                    String.join(" ", reading.notes().warnings())));
        }
        excluded.stream()
                .filter(name -> !usedExclusions.contains(name))
                .forEach(name -> reading.notes()
                        .warn(
                                "EXCLUSION_UNUSED",
                                "options.exclude names '%s', which the source lacks.".formatted(Wording.brief(name))));
    }

    /** False if the recording has no messages. */
    private boolean take(RecordingFiles recording, RowQueue rows) throws IOException {
        String place = "'" + recording.name() + "'";
        Optional<Recordings.Recorded> alike = table.startingAs(recording);
        // Rows cannot be taken back, so whatever decides if they are written needs a pass of its own.
        boolean isReadTwice = (skipsDamage && !reading.isPreview()) || alike.isPresent();
        if (isReadTwice) {
            Optional<Recordings.Recorded> same = table.holding(pass(recording, RowQueue.DISCARDING, new Remarks()));
            if (same.isPresent()) {
                remarks.add(
                        "RECORDINGS_ALREADY_PRESENT",
                        "Recordings that the table already has are left out.",
                        "%s, which is its %s".formatted(place, same.get().label()));
                return true;
            }
            alike.ifPresent(other -> remarks.add(
                    "RECORDINGS_OVERLAP",
                    "Some new recordings start with the same message as one in the table, which may be an unfinished copy.",
                    "%s and %s".formatted(place, other.label())));
        }
        RecordingSummary summary;
        try {
            summary = pass(recording, rows, remarks);
        } catch (Damage e) {
            throw isReadTwice
                    ? Source.invalid("%s changed during the import. Import again when the recording has stopped."
                            .formatted(place))
                    : e;
        }
        if (summary.topics().isEmpty()) {
            remarks.add("RECORDINGS_EMPTY", "Recordings with no messages are left out.", place);
            return false;
        }
        rows.add(MessageRows.of(table.nextNumber(), summary), 0);
        table.add(summary);
        latest = summary;
        return true;
    }

    private RecordingSummary pass(RecordingFiles recording, RowQueue rows, Remarks noted) throws IOException {
        LongConsumer reached = bytes -> {
            reading.progress().checkCancelled();
            reading.progress().report(bytesDone + Math.min(bytes, recording.bytes()), totalBytes, "bytes");
        };
        try (RecordingPass pass = new RecordingPass(
                new TopicRows.Shared(table.nextNumber(), recording.name(), definitions, media, rows, noted),
                table,
                this::isExcluded,
                reached)) {
            recording.read(reading.source(), pass);
            return pass.finish();
        }
    }

    private boolean isExcluded(String topic) {
        List<String> names = excluded.stream()
                .filter(name -> topic.equals(name) || topic.startsWith(StringUtils.stripEnd(name, "/") + "/"))
                .toList();
        usedExclusions.addAll(names);
        return !names.isEmpty();
    }

    private void skip(Damage damage) {
        if (!skipsDamage) {
            throw Source.invalid(
                    ("'%s' cannot be imported. In %s. Replace the file with a sound copy. To go on without it, set"
                                    + " options.on_error to \"skip\", or name topics in options.exclude.")
                            .formatted(reading.source().name(), damage.getMessage()));
        }
        remarks.add(
                "RECORDINGS_SKIPPED",
                "Recordings that cannot be imported are left out.",
                String.valueOf(damage.getMessage()));
    }
}
