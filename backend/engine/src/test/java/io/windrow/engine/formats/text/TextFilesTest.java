package io.windrow.engine.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import io.windrow.engine.formats.ImportTestBase;
import io.windrow.engine.table.StoredRows;
import io.windrow.engine.table.WriteMode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest extends ImportTestBase {
    private static final String CLEAN = "id,day,price,note\n007,2025-04-13,1234.5,café\n012,2025-05-02,0.25,\n";
    private static final List<String> ROWS = List.of("(007, 20191, 1234.5, café, 0)", "(012, 20210, 0.25, null, 1)");

    static Stream<String> savedOtherwise() {
        return Stream.of(
                CLEAN,
                CLEAN.replace(',', '\t'),
                CLEAN.replace(',', '|'),
                CLEAN.replace(',', ';').replace('.', ','),
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                "Prices, spring\n\n" + CLEAN,
                "Item,,,Details\n" + CLEAN,
                "sep=;\n" + CLEAN.replace(',', ';'),
                CLEAN.replace("café\n", "café\n\n,,,\n") + "\n\n",
                CLEAN.replace("2025-04-13", "13.04.2025").replace("2025-05-02", "02.05.2025"),
                CLEAN.replace("2025-04-13", "4/13/2025").replace("2025-05-02", "5/2/2025"),
                CLEAN.replace("2025-04-13", "13 Apr 2025").replace("2025-05-02", "2 May 2025"),
                CLEAN.replace("1234.5", "\"1,234.5\""));
    }

    @ParameterizedTest
    @MethodSource("savedOtherwise")
    void fileAsPeopleSaveItGivesTheCleanTable(String text) throws IOException {
        assertThat(imported(file("a.csv", text))).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM", "windows-1252"})
    void encodingIsFoundEvenUnderGzip(String encoding) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(root.resolve("a.csv.gz")))) {
            out.write(CLEAN.getBytes(Charset.forName(encoding)));
        }
        assertThat(imported(root.resolve("a.csv.gz"))).isEqualTo(ROWS);
    }

    /** The accent comes after much English, where statistical detectors go wrong, and is the file's last letter. */
    @ParameterizedTest
    @CsvSource({
        "UTF-8,30,café,0",
        "UTF-8,3000,§,0",
        "UTF-8,200000,😀,0",
        "windows-1252,0,°C,1",
        "windows-1252,30,café,1",
        "windows-1252,200000,5 €,1",
        "UTF-16LE,30,Größe,0"
    })
    void oneAccentAnywhereIsReadRightly(String encoding, int linesBefore, String last, int warnings)
            throws IOException {
        String text = "n,task\n" + "1,the robot picks up the red block and places it in the bin\n".repeat(linesBefore)
                + "x," + last;

        assertThat(imported(
                        Files.writeString(root.resolve("a.csv"), text, Charset.forName(encoding)),
                        Map.of("types", Map.of("n", "STRING", "task", "STRING"))))
                .endsWith("(x, %s, %d)".formatted(last, linesBefore));
        assertThat(progress.warnings()).hasSize(warnings).allMatch(warning -> warning.contains("read as Windows-1252"));
    }

    @Test
    void utf16WithoutAMarkMayStartWithAnyLetter() throws IOException {
        assertThat(imported(Files.writeString(root.resolve("a.csv"), "αβ,note\n1,Ω\n", Charset.forName("UTF-16BE"))))
                .containsExactly("(1, Ω, 0)");
    }

    @Test
    void aBadByteInUtf8IsRefusedByItsLine() throws IOException {
        Path source = file("a.csv", "n,note\n1,café\n2,tea");
        Files.write(source, new byte[] {(byte) 0xe9, '\n'}, StandardOpenOption.APPEND);

        assertThatThrownBy(() -> imported(source)).hasMessageContainingAll("Line 3", "not UTF-8", "options.encoding");
    }

    @Test
    void zstandardIsReadToItsLastFrameOrRefused() throws IOException {
        byte[] first = Zstd.compress("{\"n\": 1}\n".getBytes(UTF_8));
        byte[] second = Zstd.compress("{\"n\": 2}\n".getBytes(UTF_8));
        Path lines = Files.write(root.resolve("a.jsonl.zst"), first);
        Files.write(lines, Arrays.copyOf(second, second.length - 3), StandardOpenOption.APPEND);
        assertThatThrownBy(() -> imported(root)).hasMessageContainingAll("a.jsonl.zst", "cut short");
        Files.write(Files.write(lines, first), second, StandardOpenOption.APPEND);
        assertThat(imported(root)).containsExactly("(1, 0)", "(2, 1)");
        run(Files.write(root.resolve("b.CSV.ZST"), Zstd.compress("n\n3\n".getBytes(UTF_8))), WriteMode.APPEND);
        assertThat(StoredRows.of(warehouse, TABLE)).contains("(3, 2)");
    }

    @Test
    void typeThatChangesLateLosesNothing() throws IOException {
        List<String> rows = imported(file("a.csv", "a,b\n" + "1,2\n".repeat(200_000) + "1.5,x\n"));
        assertThat(List.of(rows.get(0), rows.get(200_000))).containsExactly("(1.0, 2, 0)", "(1.5, x, 200000)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        x,#DIV/0!;y,1;z,2 | Column 'b' is text because of '#DIV/0!' in line 2
        x,1;y,2;z,about 3 | Column 'b' is text because of 'about 3' in line 4
        x,2.5 kg;y,3 kg   | Column 'b' is text because of '2.5 kg'
        x,1;y,2;Total,3   | looks like a total
        """)
    void whatMayNotBeMeantIsWarnedOf(String rows, String warning) throws IOException {
        assertThat(imported(file("a.csv", "a,b\n" + rows.replace(';', '\n')))).hasSameSizeAs(rows.split(";", -1));
        assertThat(progress.warnings()).singleElement().asString().contains(warning);
    }

    @Test
    void idsAndPeriodsAreTextWithNoWarning() throws IOException {
        assertThat(imported(file("a.csv", "a,b,c\n007,1998 Q1,1\n012,1998 Q2,2\n")))
                .hasSize(2);
        assertThat(progress.warnings()).isEmpty();
    }

    @Test
    void ambiguousDateNamesItsColumnAndTheOption() throws IOException {
        Path source = file("a.csv", "day,n\n03/04/2025,1\n");
        assertThatThrownBy(() -> imported(source)).hasMessageContainingAll("'day'", "03/04/2025", "date_order");
        assertThat(imported(source, Map.of("date_order", "dmy"))).containsExactly("(20181, 1, 0)");
    }

    @Test
    void badRowNamesItsFileLineAndColumnAndLeavesNoTable() throws IOException {
        Path source = file("a.csv", "n,note\n1,\"two\nlines\"\nx,y\n");
        assertThatThrownBy(() -> imported(source, Map.of("types", Map.of("n", "INT"))))
                .hasMessageContainingAll("a.csv", "line 4", "'n'", "'x'");
        Path lines = file("b.jsonl", "{\"a\": [1]}\n\n{\"a\": {\"b\": 2}}\n");
        assertThatThrownBy(() -> imported(lines)).hasMessageContainingAll("b.jsonl", "line 3", "'a'");
        assertThat(StoredRows.table(warehouse, TABLE)).isNull();
    }

    @Test
    void jsonLinesWidenAndGainFields() throws IOException {
        assertThat(imported(file(
                        "a.jsonl",
                        "{\"a\": 1, \"l\": []}\r\n{\"a\": 2.5, \"l\": [{\"k\": \"v\"}], \"new\": true}\r\n")))
                .containsExactly("(1.0, [], null, 0)", "(2.5, [(v)], true, 1)");
    }

    @Test
    void foldersOfHiveGiveColumns() throws IOException {
        for (String folder : List.of("year=2024/city=New%20York", "year=2025/city=__HIVE_DEFAULT_PARTITION__")) {
            Files.writeString(Files.createDirectories(root.resolve(folder)).resolve("part.csv"), "n,m\n1,2\n");
        }
        assertThat(imported(root)).containsExactly("(1, 2, 2024, New York, 0)", "(1, 2, 2025, null, 1)");
    }

    @Test
    void aFolderOfUnrelatedFilesOffersATableEach() throws IOException {
        file("drivers.csv", "driver,name,born\n1,Ada,1990\n");
        file("races/2024.csv", "race,circuit,born\n1,Spa,yes\n");
        assertThat(importer.preview(request(root, WriteMode.CREATE)).separateTables())
                .containsExactly("drivers.csv", "races");

        file("races/2024.csv", "driver,name,team\n2,Bo,red\n");
        assertThat(importer.preview(request(root, WriteMode.CREATE)).separateTables())
                .isEmpty();
    }
}
