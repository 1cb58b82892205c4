@echo off
rem Double-click this file. It installs reportgen into .venv on first use, and opens its page.
chcp 65001 >nul
cd /d "%~dp0"
title reportgen
if not exist pyproject.toml goto still_zipped

rem A copy of pyproject.toml marks a finished install, and shows when another is due.
if not exist .venv\installed.toml goto set_up
fc /b pyproject.toml .venv\installed.toml >nul 2>&1
if not errorlevel 1 goto start

:set_up
if exist .venv\Scripts\pip.exe goto install
for %%v in (3.15 3.14 3.13 3.12 3.11) do if not exist .venv\Scripts\pip.exe py -%%v -m venv .venv >nul 2>&1
if exist .venv\Scripts\pip.exe goto install
python -c "import sys; sys.exit(sys.version_info[:2] not in [(3, n) for n in range(11, 16)])" >nul 2>&1
if errorlevel 1 goto no_python
python -m venv .venv

:install
echo 正在安装，需要联网，约需几分钟。以后再打开就不必等待。
echo 正在安裝，需要連網，約需幾分鐘。之後再開啟就不必等待。
echo Installing. This needs the internet and a few minutes, once.
.venv\Scripts\python.exe -m pip install -e .
if errorlevel 1 goto not_installed
copy /y pyproject.toml .venv\installed.toml >nul

:start
.venv\Scripts\python.exe -m reportgen app %*
if errorlevel 1 goto stop
exit /b 0

:still_zipped
echo 请先解压整个文件夹，再双击其中的本文件。
echo 請先解壓縮整個資料夾，再按兩下其中的本檔案。
echo Unzip the whole folder first, then double-click this file in it.
goto stop

:no_python
echo 请先从 python.org 安装 64 位的 Python 3.11 至 3.15，再双击本文件。
echo 請先從 python.org 安裝 64 位元的 Python 3.11 至 3.15，再按兩下本檔案。
echo Install 64-bit Python 3.11 to 3.15 from python.org, then double-click this file again.
goto stop

:not_installed
echo 安装未完成。请检查网络后再双击本文件；如仍失败，请删除 .venv 文件夹后重试。
echo 安裝未完成。請檢查網路後再按兩下本檔案；若仍失敗，請刪除 .venv 資料夾後重試。
echo The install did not finish. Check the network and try again, or delete the .venv folder first.

:stop
pause
exit /b 1
