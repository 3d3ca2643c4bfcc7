package io.windrow.server;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.repository.Repository;
import org.springframework.test.util.ReflectionTestUtils;

class RepositoriesTest extends ServerTest {
    /** Building a repository checks its queries, and a server builds one only when it is first used. */
    @Test
    void everyRepositoryCanBeBuilt() {
        assertThat(beans(Repository.class)).containsKeys("datasetRepository", "specFileRepository");
    }

    /** A thread that builds a repository holds that lock and searches too, so a search that needed it could deadlock. */
    @Test
    void aSearchForBeansByTypeDoesNotNeedTheLockThatBuildingOneHolds() {
        try (ConfigurableApplicationContext server = start(fresh("unbuilt"), "--windrow.reads.warm-up=false")) {
            Lock building = (Lock) ReflectionTestUtils.getField(server.getBeanFactory(), "singletonLock");
            building.lock();
            try {
                assertThat(CompletableFuture.supplyAsync(() -> server.getBeanNamesForType(BitSet.class)))
                        .succeedsWithin(Duration.ofSeconds(30))
                        .isEqualTo(new String[0]);
            } finally {
                building.unlock();
            }
        }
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
