package occm.openstack.session;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occm.openstack.api.Call;

/** The pages of one list so far, and whether to ask for another. */
final class ListProgress<T> {
  sealed interface Next {
    record Done() implements Next {}

    record Ask(Call call) implements Next {}

    record Refuse(String flaw) implements Next {}
  }

  private static final int MOST_PAGES = 1_000;
  private static final int MOST_ITEMS = 50_000;
  private static final int LONG_LIST_ITEMS = 2_000;
  // A page can be empty, or look like another, if the service hides some of what it found.
  private static final int MOST_EQUAL_PAGES = 10;

  private final Call first;
  private final List<T> items = new ArrayList<>();
  private final Set<List<Map.Entry<String, String>>> asked = new HashSet<>();
  private final Map<Long, Integer> timesSeen = new HashMap<>();

  ListProgress(Call first) {
    this.first = first;
    asked.add(first.query());
  }

  Next after(Page<T> page) {
    items.addAll(page.items());
    if (items.size() > MOST_ITEMS) {
      return new Next.Refuse("its list is longer than the limit of 50,000 items");
    }
    if (page.next().isEmpty()) {
      return new Next.Done();
    }
    Optional<Call> next = Urls.nextPage(first, page.next().get());
    if (next.isEmpty()
        || !asked.add(next.get().query())
        || timesSeen.merge(page.fingerprint(), 1, Integer::sum) >= MOST_EQUAL_PAGES) {
      return new Next.Refuse("its links to further pages lead to no end");
    }
    return asked.size() > MOST_PAGES
        ? new Next.Refuse("its list is longer than the limit of 1,000 pages")
        : new Next.Ask(next.get());
  }

  boolean isLong() {
    return items.size() > LONG_LIST_ITEMS;
  }

  List<T> items() {
    return Collections.unmodifiableList(items);
  }
}
