package io.windrow.server.postgres;

import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.repository.core.support.RepositoryFactoryBeanSupport;
import org.springframework.stereotype.Component;

/**
 * Tells Spring the type of each repository, which is built only when it is first used. Otherwise every search for beans
 * by type asks the repository's factory under Spring's lock, and can deadlock with a thread that is building one.
 */
@Component
class RepositoryTypes implements BeanFactoryPostProcessor {
    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        for (String name : beans.getBeanDefinitionNames()) {
            BeanDefinition definition = beans.getBeanDefinition(name);
            Class<?> repository = definition
                    .getResolvableType()
                    .as(RepositoryFactoryBeanSupport.class)
                    .resolveGeneric(0);
            if (repository != null) {
                definition.setAttribute(FactoryBean.OBJECT_TYPE_ATTRIBUTE, repository);
            }
        }
    }
}
