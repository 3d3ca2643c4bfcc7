package io.windrow.engine.browse;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.NumberedFrames;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.quality.QualityReport;
import io.windrow.engine.quality.Thresholds;
import io.windrow.engine.version.Samples;
import io.windrow.engine.version.VersionTestBase;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.paimon.data.Blob;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

/** What the UI shows of a version must be what its edits leave, not what its table stores. */
class BrowseTest extends VersionTestBase {
    private static final String CURATED = """
    `curation`: {`exclude`: [{`group`: 1}], `trim`: [{`group`: 0, `first`: 12}],
                 `relabel`: [{`group`: 2, `column`: `task`, `value`: `stack`, `first`: 13}]}""";

    /** Four episodes with frames 10 to 15. The last has no task. */
    private void writeEpisodes() throws Exception {
        other.create(
                TABLE,
                keyed().column("note", DataTypes.STRING())
                        .column("task", DataTypes.STRING())
                        .column("x", DataTypes.ARRAY(DataTypes.FLOAT())),
                IntStream.range(0, 24)
                        .mapToObj(i -> row(
                                i / 6,
                                10 + i % 6,
                                "n",
                                i < 18 ? "task " + i / 6 : null,
                                List.of(i / 10f, i == 13 ? Float.NaN : -i)))
                        .toList());
    }

    @Test
    void groupTableListsEachGroupWithItsFirstTaskAndItsRoundedMeasures() throws Exception {
        writeEpisodes();
        Samples samples = engine.open(pin(CURATED));
        QualityReport report = new QualityReport(
                Thresholds.DEFAULTS,
                List.of(),
                List.of(
                        new QualityReport.GroupMeasures(json("0"), Map.of("rows", 4.0, "duration", 1.23456)),
                        new QualityReport.GroupMeasures(json("2"), Map.of("rows", 6.0)),
                        new QualityReport.GroupMeasures(json("3"), Map.of("rows", 6.0, "duration", 98_765.0))));

        GroupTable table = GroupTable.of(samples.groups(), samples::rows, report, engine.columns());

        assertThat(List.of(table.keys(), table.first(), table.rows()))
                .hasToString("[[0, 2, 3], [12, 10, 10], [4, 6, 6]]");
        assertThat(table.labelColumn()).isEqualTo("task");
        assertThat(table.labels()).containsExactly("task 0", "task 2");
        assertThat(table.labelOf()).containsExactly(0, 1, -1);
        assertThat(table.measures()).isEqualTo(Map.of("duration", Arrays.asList(1.235f, null, 98_770f)));
        assertThat(table.findings()).isEmpty();
        assertThat(GroupTable.of(samples.groups(), samples::rows, null, engine.columns())
                        .findings())
                .isNull();
    }

    @Test
    void signalsHaveALineForEachDimensionAndOnlyTheChangesOfText() throws Exception {
        writeEpisodes();
        Samples samples = engine.open(pin(CURATED));

        Signals signals = Signals.of(samples::rows, 4, 6, engine.columns());

        assertThat(signals.numbers())
                .contains(new Signals.NumberSignal(
                        "x",
                        List.of(
                                List.of(1.2, 1.3, 1.4, 1.5, 1.6, 1.7),
                                Arrays.asList(-12.0, null, -14.0, -15.0, -16.0, -17.0))));
        assertThat(signals.texts())
                .contains(new Signals.TextSignal(
                        "task", List.of(new Signals.TextChange(0, "task 2"), new Signals.TextChange(3, "stack"))));
        assertFails(() -> Signals.of(samples::rows, 11, 6, engine.columns()), ErrorCode.NOT_FOUND, "has 16 rows");
    }

    @Test
    void longSignalIsThinnedToEvenlySpacedRows() throws Exception {
        other.create(
                TABLE,
                keyed().column("x", DataTypes.INT()),
                IntStream.range(0, 20_006)
                        .mapToObj(frame -> row(0, frame, -frame))
                        .toList());

        Signals signals = Signals.of(engine.open(pin(""))::rows, 5, 20_001, engine.columns());

        assertThat(signals.step()).isEqualTo(2);
        assertThat(signals.numbers())
                .contains(new Signals.NumberSignal(
                        "x",
                        List.of(IntStream.rangeClosed(0, 10_000)
                                .mapToObj(point -> -5.0 - 2 * point)
                                .toList())));
    }

    @Test
    void anchorsOfASamplesGroupAreGivenAsEvenlySpacedRuns() throws Exception {
        writeEpisodes();
        Samples samples = engine.open(pin(CURATED + ", `anchor_where`: `frame_index <> 11 AND frame_index <> 13`"));

        GroupAnchors anchors = GroupAnchors.around(5, samples.groups(), samples.rowIndex(), engine.columns());

        // The first group keeps frames 12 to 15, of which three are anchors.
        assertThat(List.of(anchors.group(), anchors.first(), anchors.rows(), anchors.firstRow(), anchors.firstSample()))
                .hasToString("[2, 10, 6, 4, 3]");
        assertThat(anchors.anchors())
                .containsExactly(new GroupAnchors.AnchorRun(0, 3, 2), new GroupAnchors.AnchorRun(5, 1, 1));
    }

    @Test
    void picturesAreShrunkButNeverEnlargedAndOneThatIsMissingSaysWhy() throws Exception {
        FrameSize size = new FrameSize(64, 96);
        byte[] png = Pictures.png(ByteBuffer.wrap(NumberedFrames.draw(0b1111, size)), size);
        other.create(
                TABLE,
                keyed().column("camera", DataTypes.BLOB(), "windrow:image"),
                List.of(
                        row(0, 0, Blob.fromData(png)),
                        row(0, 1, null),
                        row(0, 2, Blob.fromData(Arrays.copyOf(png, 60)))));
        Samples samples = engine.open(pin(""));
        BatchSource camera = samples.rows(List.of("camera"));

        List<RowPictures.Picture> pictures = engine.pictures().of(camera, new RowRange(0, 3, 1), 32);

        BufferedImage small = image(pictures.get(0));
        assertThat(List.of(small.getHeight(), small.getWidth())).containsExactly(32, 48);
        assertThat(small.getRGB(8, 8) & 0xFF).as("a set bit's stripe").isCloseTo(225, within(10));
        assertThat(small.getRGB(8, 24) & 0xFF).as("a clear bit's stripe").isCloseTo(30, within(10));
        assertThat(pictures.get(1).fault()).contains("no frame");
        assertThat(pictures.get(2).fault()).contains("damaged");
        assertThat(image(engine.pictures()
                                .of(camera, new RowRange(0, 1, 1), 500)
                                .get(0))
                        .getHeight())
                .isEqualTo(64);
        assertFails(
                () -> engine.pictures().of(samples.rows(List.of("frame_index")), new RowRange(0, 1, 1), 32),
                ErrorCode.INVALID_REQUEST,
                "no camera");
    }

    private static BufferedImage image(RowPictures.Picture picture) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(picture.jpeg()));
    }
}
