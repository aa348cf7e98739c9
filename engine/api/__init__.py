"""The names of `import lexiscope as lx`. Each module lists its own in `__all__`."""

from lexiscope.engine.api.change import *  # noqa: F403
from lexiscope.engine.api.comparing import *  # noqa: F403
from lexiscope.engine.api.corpora import *  # noqa: F403
from lexiscope.engine.api.documents import *  # noqa: F403
from lexiscope.engine.api.evaluation import *  # noqa: F403
from lexiscope.engine.api.groups import *  # noqa: F403
from lexiscope.engine.api.language import *  # noqa: F403
from lexiscope.engine.api.pretrained import *  # noqa: F403
from lexiscope.engine.api.space import Space  # noqa: F401
from lexiscope.engine.api.teaching import *  # noqa: F403
from lexiscope.engine.api.themes import *  # noqa: F403
from lexiscope.engine.api.training import *  # noqa: F403
from lexiscope.engine.api.vector_files import *  # noqa: F403
from lexiscope.engine.api.workspace import *  # noqa: F403
from lexiscope.engine.errors import Refusal  # noqa: F401
