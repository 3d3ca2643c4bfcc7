package io.windrow.engine.formats.recordings;

import io.windrow.engine.formats.contract.MainContent;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.SeparateRecordings;
import io.windrow.engine.formats.contract.SpreadableFormat;
import io.windrow.engine.formats.recordings.containers.Container;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.media.FrameReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The formats of raw recordings. They differ only in name, so a folder may hold recordings of all three. */
public final class RecordingFormat implements SpreadableFormat {
    static final Option DEFINITIONS = Option.of(
            "definitions",
            Option.ValueType.TEXT,
            "A folder of .msg files, for ROS types that the recordings do not define");

    private final Container container;
    private final FrameReader media;

    public RecordingFormat(Container container, FrameReader media) {
        this.container = container;
        this.media = media;
    }

    @Override
    public String name() {
        return container.format();
    }

    @Override
    public List<Option> options() {
        return List.of(Option.ON_ERROR, Option.EXCLUDE, DEFINITIONS);
    }

    @Override
    public void checkOptions(Options options) {
        var unused = options.oneOf(Option.ON_ERROR);
        var unusedTopics = options.texts(Option.EXCLUDE);
        var unusedFolder = definitions(options);
    }

    static @Nullable String definitions(Options options) {
        return options.get(
                DEFINITIONS, String.class, folder -> !folder.isBlank(), "the path of a folder of .msg files");
    }

    @Override
    public boolean recognises(Source source, Options options) throws IOException {
        List<RecordingFiles> recordings = RecordingFiles.in(source, false);
        return !recordings.isEmpty()
                && recordings.get(0).format().equals(name())
                && MainContent.is(
                        source,
                        recordings.stream()
                                .flatMap(each -> each.parts().stream())
                                .toList());
    }

    @Override
    public SeparateRecordings read(Reading reading) throws IOException {
        Source source = reading.source();
        List<RecordingFiles> recordings = RecordingFiles.in(source, true);
        if (recordings.stream().noneMatch(this::mayBeOwn)) {
            throw Source.invalid("'%s' has no recording in format %s. %s"
                    .formatted(
                            source.name(),
                            name(),
                            recordings.isEmpty()
                                    ? "Name a .mcap, .bag or .db3 file, or a folder of them."
                                    : "'%s' looks like %s. Leave the format out to have it detected."
                                            .formatted(
                                                    recordings.get(0).name(),
                                                    recordings.get(0).format())));
        }
        return new RecordingRows(reading, recordings, media);
    }

    /** A file of no known format counts too, since reading it says best what is wrong with it. */
    private boolean mayBeOwn(RecordingFiles recording) {
        return recording.format().isEmpty()
                || recording.format().equals(name())
                || (recording.metadata() != null
                        && RecordingFiles.labelOf(recording.parts().get(0)).equals(Optional.of(container)));
    }
}
