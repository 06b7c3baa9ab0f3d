package occm.e2e.guides;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A test of one page in docs/guides, which it takes as a {@link Guide} parameter. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(GuideExtension.class)
@interface GuideTest {
  /** The page's file name. */
  String value();

  /**
   * Gives the test a cluster and a cloud of its own, with the page's {@code ini} blocks added to
   * cloud.conf. That takes seconds, so use it only if the test would disturb the others.
   */
  boolean ownCluster() default false;
}
