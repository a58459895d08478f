"""All that touches Ray. It runs in processes of its own, so the user's program never imports Ray."""

NO_RAY = 'A cluster needs Ray on every node: pip install "firesteel[ray]".'
