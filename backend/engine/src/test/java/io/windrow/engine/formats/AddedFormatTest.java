package io.windrow.engine.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.timelapse.TimelapseFormat;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.StoredRows;
import io.windrow.engine.table.WriteMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A format that has only its own package and one registration gets all that the built-in ones have. */
class AddedFormatTest extends ImportTestBase {
    @Override
    protected Formats formats() {
        return super.formats().with(new TimelapseFormat());
    }

    /** The picture of shot n is the byte n, and its temperature is n + 0.5. */
    private Path shots(int from, int to) throws IOException {
        StringBuilder list = new StringBuilder();
        for (int n = from; n < to; n++) {
            Files.write(root.resolve(n + ".png"), new byte[] {(byte) n});
            list.append("%d.png %d.5\n".formatted(n, n));
        }
        file("shots.txt", list.toString());
        return root;
    }

    @Test
    void isDetectedAndPreviewedWithoutReadingToTheEnd() throws IOException {
        Path source = shots(0, 12);
        Files.delete(source.resolve("10.png"));

        ImportPreview preview = importer.preview(request(source, WriteMode.CREATE));

        assertThat(preview.format()).isEqualTo("timelapse");
        assertThat(preview.columns())
                .map(ImportPreview.PreviewColumn::name)
                .containsExactly("path", "celsius", "picture");
        assertThat(preview.rows()).hasSize(10);
        assertThat(preview.rows().get(9).path("celsius").asDouble()).isEqualTo(9.5);
        assertThat(StoredRows.table(warehouse, TABLE)).isNull();
    }

    @Test
    void isImportedWithItsPicturesAndAppended() throws IOException {
        Map<String, Object> options = Map.of("camera", "sky");
        assertThat(imported(shots(1, 3), options)).containsExactly("(1.png, 1.5, 01, 0)", "(2.png, 2.5, 02, 1)");
        assertThat(StoredRows.columns(warehouse, TABLE))
                .filteredOn(Column::isCamera)
                .map(Column::name)
                .containsExactly("sky");

        assertThat(run(shots(2, 4), WriteMode.APPEND, options)).isEqualTo(new ImportResult("db.t", 2, 1));
        assertThat(StoredRows.of(warehouse, TABLE)).hasSize(3).endsWith("(3.png, 3.5, 03, 2)");
        assertThat(progress.warnings()).singleElement().asString().contains("already has");
    }

    @Test
    void aFailureAfterSomeRowsLeavesNoTable() throws IOException {
        Files.writeString(shots(0, 2).resolve("shots.txt"), "2.png warm", StandardOpenOption.APPEND);

        assertThatThrownBy(() -> imported(root)).hasMessageContaining("2.png warm");
        assertThat(StoredRows.table(warehouse, TABLE)).isNull();
    }

    @Test
    void itsOptionsAreCheckedAndListed() throws IOException {
        Path source = shots(0, 1);

        assertThatThrownBy(() -> imported(source, Map.of("camera", 7))).hasMessageContaining("options.camera is '7'");
        assertThatThrownBy(() -> imported(source, Map.of("separator", ";")))
                .hasMessageContaining("Format 'timelapse' has no option 'separator'");
        assertThat(formats().options()).map(Option::name).contains("camera", "separator");
        assertThatThrownBy(() -> formats().with(new TimelapseFormat())).hasMessageContaining("the same name");
    }
}
