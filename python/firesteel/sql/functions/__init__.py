"""The built-in functions, a module for each family. Each public name of those modules is available here."""

from firesteel.sql.functions.aggregate import *  # noqa: F403
from firesteel.sql.functions.arrays import *  # noqa: F403
from firesteel.sql.functions.basic import *  # noqa: F403
from firesteel.sql.functions.bits import *  # noqa: F403
from firesteel.sql.functions.collection import *  # noqa: F403
from firesteel.sql.functions.conditional import *  # noqa: F403
from firesteel.sql.functions.documents import *  # noqa: F403
from firesteel.sql.functions.encoding import *  # noqa: F403
from firesteel.sql.functions.higher_order import *  # noqa: F403
from firesteel.sql.functions.maths import *  # noqa: F403
from firesteel.sql.functions.missing import *  # noqa: F403
from firesteel.sql.functions.search import *  # noqa: F403
from firesteel.sql.functions.sketches import *  # noqa: F403
from firesteel.sql.functions.statistics import *  # noqa: F403
from firesteel.sql.functions.string import *  # noqa: F403
from firesteel.sql.functions.temporal import *  # noqa: F403
from firesteel.sql.functions.time_making import *  # noqa: F403
from firesteel.sql.functions.trigonometry import *  # noqa: F403
from firesteel.sql.functions.user_defined import *  # noqa: F403
from firesteel.sql.functions.windowing import *  # noqa: F403

# Without this, `import *` would also bring the modules, which would hide the user's `string` and `statistics`.
__all__ = [name for name, value in list(vars().items()) if not name.startswith("_") and callable(value)]
