package io.windrow.engine.quality;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.version.Samples;
import io.windrow.engine.version.VersionTestBase;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

/** Episodes of smooth motion, of which some have one planted fault each. */
class QualityPassTest extends VersionTestBase {
    private static final int GAP = 1;
    private static final int NOT_FINITE = 2;
    private static final int FROZEN = 3;
    private static final int SPIKE = 4;
    private static final int IDLE = 5;
    private static final int LONG = 6;
    private static final int COPY_OF_FIRST = 7;
    private static final int BACKWARDS = 8;
    private static final FrameSize SIZE = new FrameSize(32, 32);

    private void writeSignals() throws Exception {
        other.create(
                TABLE,
                keyed().column("timestamp", DataTypes.DOUBLE())
                        .column("state", DataTypes.ARRAY(DataTypes.DOUBLE()))
                        .column("action", DataTypes.DOUBLE()),
                IntStream.range(0, 12)
                        .boxed()
                        .flatMap(episode -> IntStream.range(0, episode == LONG ? 150 : 60)
                                .mapToObj(frame -> signals(episode, frame)))
                        .toList());
    }

    /** Frames are numbered from 100, so that a finding cannot pass a row's position off as its order value. */
    private static GenericRow signals(int episode, int frame) {
        double time = frame / 10.0 + (frame < 30 ? 0 : episode == GAP ? 1 : episode == BACKWARDS ? -0.6 : 0);
        int phase = episode == COPY_OF_FIRST ? 0 : episode;
        int moment = episode == IDLE ? Math.max(frame, 20) : frame;
        double angle = phase + 0.1 * (episode == FROZEN && frame > 20 && frame <= 40 ? 20 : moment);
        double fault = episode == SPIKE && frame == 25 ? 9 : episode == NOT_FINITE && frame == 10 ? Double.NaN : 0;
        List<Double> state =
                episode == NOT_FINITE && frame == 12 ? null : List.of(Math.sin(angle), Math.cos(angle) + fault, 0.5);
        return row(episode, 100 + frame, time, state, 0.1 * moment + phase);
    }

    private QualityReport check(String fields, Thresholds thresholds) {
        Samples samples = engine.open(pin(fields));
        return engine.quality().run(samples.groups(), samples::rows, thresholds, Progress.NONE);
    }

    private static Stream<String> findings(QualityReport report) {
        return report.findings().stream()
                .map(each -> "%s %s %s %s-%s"
                        .formatted(each.group(), each.check(), each.column(), each.first(), each.last()));
    }

    @Test
    void eachPlantedFaultIsFoundAtItsRowsAndNothingElseIs() throws Exception {
        writeSignals();

        QualityReport report = check("", Thresholds.DEFAULTS);

        assertThat(findings(report))
                .containsExactly(
                        "null constant_dimension state null-null",
                        "1 timestamp_gap timestamp 129-130",
                        "2 not_finite state 110-112",
                        "3 frozen_signal state 120-140",
                        "4 signal_jump state 125-125",
                        "5 idle_ends null 120-159",
                        "6 length_outlier null null-null",
                        "7 duplicate null null-null",
                        "8 timestamp_gap timestamp 129-130");
        assertThat(report.findings())
                .extracting(Finding::detail)
                .contains(
                        "Time jumps by 1.1 s; the usual step is 0.1 s.",
                        "Time runs back by 0.5 s; the usual step is 0.1 s.",
                        "Rows with NaN, infinity or a missing number: 2.",
                        "It has 150 rows; the usual group has 60.",
                        "Its signals are nearly those of group 0.");
        Map<String, Double> measures = report.groups().get(GAP).measures();
        assertThat(measures).containsEntry("rows", 60.0).containsEntry("idle_head", 0.0);
        assertThat(measures.get("duration")).isCloseTo(6.9, within(1e-9));
        assertThat(measures.get("largest_step:state"))
                .as("a chord of the unit circle")
                .isCloseTo(2 * Math.sin(0.05), within(1e-9));
    }

    @Test
    void findingsGoAwayWithTheSuggestedEditsOrWithLooserThresholds() throws Exception {
        writeSignals();

        QualityReport curated = check(
                "`curation`: {`exclude`: [{`group`: 0}], `trim`: [{`group`: 5, `first`: 120, `last`: 159}, {`group`: 2, `first`: 113}]}",
                Thresholds.DEFAULTS);
        QualityReport loose = check("", new Thresholds(12.0, 200.0, 21.0, 0.4, null, null, 3.0, null));

        assertThat(curated.findings())
                .extracting(Finding::check)
                .containsOnly("constant_dimension", "timestamp_gap", "frozen_signal", "signal_jump", "length_outlier");
        assertThat(findings(loose))
                .containsExactly(
                        "null constant_dimension state null-null",
                        "2 not_finite state 110-112",
                        "7 duplicate null null-null",
                        "8 timestamp_gap timestamp 129-130");
        assertThat(loose.thresholds().exposure()).isEqualTo(0.35);
        assertFails(
                () -> check("", new Thresholds(0.0, null, null, null, null, null, null, null)),
                ErrorCode.INVALID_REQUEST,
                "thresholds.timestamp_gap");
    }

    @Test
    void cameraFaultsAreFoundWhenTheyLastAndADamagedPictureDoesNotStopThePass() throws Exception {
        List<String> faults = List.of("none", "dark", "blurred", "frozen", "damaged", "blink", "none");
        other.create(
                TABLE,
                keyed().column("camera", DataTypes.BLOB(), "windrow:image"),
                IntStream.range(0, faults.size() * 20)
                        .mapToObj(i -> row(i / 20, i % 20, Blob.fromData(picture(faults.get(i / 20), i % 20))))
                        .toList());

        QualityReport report = check("", Thresholds.DEFAULTS);

        assertThat(findings(report))
                .containsExactly(
                        "1 bad_exposure camera 5-14",
                        "2 blurry camera 5-14",
                        "3 frozen_video camera 4-14",
                        "4 undecodable camera 5-14");
        assertThat(report.groups().get(0).measures().get("brightness:camera")).isCloseTo(0.5, within(0.03));
    }

    /** Fresh noise in each frame. A fault lasts from frame 5 to 14, but a blink only to frame 7. */
    private static byte[] picture(String fault, int frame) {
        String now = frame >= 5 && frame <= (fault.equals("blink") ? 7 : 14) ? fault : "none";
        SplittableRandom noise = new SplittableRandom(now.equals("frozen") ? 4 : frame);
        byte[] rgb = new byte[(int) SIZE.rgbBytes()];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = (byte)
                    switch (now) {
                        case "dark", "blink" -> noise.nextInt(16);
                        case "blurred" -> 128 + (int) (100 * Math.sin(i / 3 % SIZE.width() / 2.0 + frame));
                        default -> noise.nextInt(256);
                    };
        }
        byte[] png = Pictures.png(ByteBuffer.wrap(rgb), SIZE);
        return now.equals("damaged") ? Arrays.copyOf(png, png.length / 2) : png;
    }
}
