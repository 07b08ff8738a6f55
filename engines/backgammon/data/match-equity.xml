<?xml version="1.0"?>
<met>
  <info><name>Gamehouse's rolled-out table</name><description>Gamehouse's rolled-out table</description><length>11</length></info>
  <pre-crawford-table type="explicit">
    <row><me>0.50000</me><me>0.67839</me><me>0.75060</me><me>0.81600</me><me>0.84323</me><me>0.88815</me><me>0.90768</me><me>0.93372</me><me>0.94572</me><me>0.96020</me><me>0.96729</me></row>
    <row><me>0.32161</me><me>0.50000</me><me>0.60162</me><me>0.67132</me><me>0.74601</me><me>0.80144</me><me>0.84310</me><me>0.87726</me><me>0.90472</me><me>0.92487</me><me>0.94066</me></row>
    <row><me>0.24940</me><me>0.39838</me><me>0.50000</me><me>0.57281</me><me>0.64948</me><me>0.71191</me><me>0.76452</me><me>0.80664</me><me>0.84422</me><me>0.87338</me><me>0.89800</me></row>
    <row><me>0.18400</me><me>0.32868</me><me>0.42719</me><me>0.50000</me><me>0.57752</me><me>0.64317</me><me>0.70111</me><me>0.74736</me><me>0.79039</me><me>0.82568</me><me>0.85673</me></row>
    <row><me>0.15677</me><me>0.25399</me><me>0.35052</me><me>0.42248</me><me>0.50000</me><me>0.56646</me><me>0.62781</me><me>0.67862</me><me>0.72785</me><me>0.76959</me><me>0.80621</me></row>
    <row><me>0.11185</me><me>0.19856</me><me>0.28809</me><me>0.35683</me><me>0.43354</me><me>0.50000</me><me>0.56400</me><me>0.61828</me><me>0.67035</me><me>0.71496</me><me>0.75664</me></row>
    <row><me>0.09232</me><me>0.15690</me><me>0.23548</me><me>0.29889</me><me>0.37219</me><me>0.43601</me><me>0.50000</me><me>0.55488</me><me>0.60966</me><me>0.65794</me><me>0.70234</me></row>
    <row><me>0.06628</me><me>0.12274</me><me>0.19336</me><me>0.25264</me><me>0.32138</me><me>0.38172</me><me>0.44512</me><me>0.50000</me><me>0.55537</me><me>0.60487</me><me>0.65129</me></row>
    <row><me>0.05428</me><me>0.09528</me><me>0.15578</me><me>0.20961</me><me>0.27215</me><me>0.32965</me><me>0.39034</me><me>0.44463</me><me>0.50000</me><me>0.55026</me><me>0.59916</me></row>
    <row><me>0.03980</me><me>0.07513</me><me>0.12662</me><me>0.17432</me><me>0.23041</me><me>0.28504</me><me>0.34206</me><me>0.39513</me><me>0.44974</me><me>0.50000</me><me>0.54937</me></row>
    <row><me>0.03271</me><me>0.05934</me><me>0.10200</me><me>0.14327</me><me>0.19379</me><me>0.24336</me><me>0.29766</me><me>0.34871</me><me>0.40084</me><me>0.45063</me><me>0.50000</me></row>
  </pre-crawford-table>
  <post-crawford-table type="explicit" player="both">
    <row><me>0.50000</me><me>0.48830</me><me>0.32063</me><me>0.30729</me><me>0.18967</me><me>0.17963</me><me>0.11480</me><me>0.10670</me><me>0.06869</me><me>0.06362</me><me>0.04105</me></row>
  </post-crawford-table>
</met>
