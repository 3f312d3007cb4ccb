#include "scene/check.h"

#include "base/text.h"

bool limn_check_limits(const limn_limit *limits, size_t count, limn_error *error) {
    for (const limn_limit *limit = limits; limit < limits + count; limit++)
        for (size_t i = 0; i < limit->count; i++)
            if (!(limit->values[i] >= limit->least && limit->values[i] <= limit->most))
                return limn_fail(error, "%s must be from %s to %s, not %s", limit->name,
                                 limn_number(limit->least).text, limn_number(limit->most).text,
                                 limn_number(limit->values[i]).text);
    return true;
}
