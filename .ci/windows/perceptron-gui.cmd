@"%~dp0..\runtime\python.exe" -I "%~dp0..\runtime\main.py" %*
