package io.windrow.server;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.data.repository.Repository;

class RepositoriesTest extends ServerTest {
    /** Building a repository checks its queries, and a server builds one only when it is first used. */
    @Test
    void everyRepositoryCanBeBuilt() {
        assertThat(beans(Repository.class)).containsKeys("datasetRepository", "specFileRepository");
    }

    @Test
    void everyTableOfTheMigrationsHasAnEntity() throws IOException {
        List<String> created = new ArrayList<>();
        try (Stream<Path> migrations = Files.list(Path.of("../../db"))) {
            for (Path migration : migrations.toList()) {
                Pattern.compile("create table (\\w+)")
                        .matcher(Files.readString(migration))
                        .results()
                        .forEach(table -> created.add(table.group(1)));
            }
        }

        assertThat(bean(EntityManagerFactory.class).getMetamodel().getEntities())
                .map(entity -> entity.getJavaType().getAnnotation(Table.class).name())
                .hasSameElementsAs(created);
    }
}
