import asyncio
import os
import platform

from bench import computing, serving

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
computing.main()
asyncio.run(serving.main())
