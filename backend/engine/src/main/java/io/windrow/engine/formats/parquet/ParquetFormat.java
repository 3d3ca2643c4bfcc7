package io.windrow.engine.formats.parquet;

import io.windrow.engine.formats.files.FileFormat;
import io.windrow.engine.formats.files.FileRows;
import io.windrow.engine.formats.files.Survey;
import io.windrow.engine.formats.files.SurveyedFile;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** A Parquet file, or a folder of them. */
public final class ParquetFormat extends FileFormat {
    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public Set<String> extensions() {
        return Set.of("parquet", "parq", "pq", "pqt");
    }

    @Override
    public boolean startsWith(String head) {
        return head.startsWith(Footers.MAGIC);
    }

    @Override
    public List<SurveyedFile> survey(List<SourceFile> files, Survey survey) throws IOException {
        return each(files, survey, file -> {
            try (ParquetFile parquet = open(survey.source(), file)) {
                return new SurveyedFile(file, parquet.columns(), parquet.rowGroups(), parquet.metadata(), unused -> {
                    ParquetFile reopened = open(survey.source(), file);
                    return FileRows.of(reopened.rows()::next, reopened);
                });
            }
        });
    }

    private static ParquetFile open(Source source, SourceFile file) throws IOException {
        return ParquetFile.open(source.fetch(file.path()), file.path());
    }
}
